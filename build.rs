//! Rebuilds the binary when an embedded package gains or loses a file.

fn main() {
    println!("cargo::rerun-if-changed=problems");
    println!("cargo::rerun-if-changed=src/template");
}
