    for (variable, name, file) in [
        ("ADMONISH_CSS", "mdbook-admonish", "src/bin/assets/mdbook-admonish.css"),
        ("ACE_JS", "mdbook-html", "front-end/playground_editor/ace.js"),
    ] {
        let package = packages.iter().find(|package| package["name"] == name);
        let manifest = package.and_then(|package| package["manifest_path"].as_str());
        let path = Path::new(manifest.expect("it is a dependency")).with_file_name(file);
        println!("cargo::rustc-env={variable}={}", path.display());
    }
    println!("cargo::rerun-if-changed=Cargo.toml");
}
