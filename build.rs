//! Tracks the embedded files, and links for a quick start.

fn main() {
    println!("cargo::rerun-if-changed=src/template");
    // Relocating the Unicode tables of a position-independent binary takes longer than solving an example.
    let is_static = std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"));
    if std::env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
