//! Rebuilds when a compiled-in folder gains or loses a file, which the macros cannot notice.

fn main() {
    for folder in ["locales", "migrations", "static"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
