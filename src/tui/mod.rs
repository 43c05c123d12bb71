pub fn run(_: crate::store::Store, _: Option<crate::store::Session>) -> anyhow::Result<()> {
    anyhow::bail!("use --plain")
}
