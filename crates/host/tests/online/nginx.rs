//! nginx in front of two nodes.

use std::process::{Child, Command};

pub struct Nginx(
    Child,
    #[expect(dead_code, reason = "it is removed when dropped")] tempfile::TempDir,
);

impl Nginx {
    /// Starts nginx with the configuration in `deploy/`, on other ports.
    pub fn start(port: u16, nodes: [u16; 2]) -> Self {
        Self::start_without(&[], port, nodes)
    }

    /// Works like [`Nginx::start`], as if the operator had left out these parts of the configuration.
    pub fn start_without(left_out: &[&str], port: u16, nodes: [u16; 2]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let guide = include_str!("../../../../deploy/nginx.conf")
            // These tests speak plain HTTP. The browser tests run the same file with a certificate.
            .replace("ssl_certificate", "#")
            .replace("listen 443 ssl", &format!("listen 127.0.0.1:{port}"))
            .replace(
                "server 127.0.0.1:7420",
                &format!("server 127.0.0.1:{}", nodes[0]),
            )
            .replace(
                "#server 127.0.0.1:7421",
                &format!("server 127.0.0.1:{}", nodes[1]),
            );
        let guide = left_out.iter().fold(guide, |guide, part| {
            assert!(guide.contains(part), "{part}");
            guide.replace(part, "")
        });
        let places = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        // Only root's nginx heeds `user`, whose default names a group that Debian lacks.
        let whole = format!(
            "daemon off; master_process off; user daemon; pid pid; events {{}} http {{ access_log off; {places}\n{guide} }}"
        );
        std::fs::write(folder.path().join("nginx.conf"), whole).unwrap();
        let child = Command::new("nginx")
            .args(["-e", "log", "-c", "nginx.conf", "-p"])
            .arg(folder.path())
            .spawn();
        Self(child.expect("./check installs nginx"), folder)
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
