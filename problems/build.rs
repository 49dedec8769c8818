//! Tracks the embedded files.

fn main() {
    println!("cargo::rerun-if-changed=.");
}
