//! `chefdash --lan`: finds the address that a phone in the room can reach, and prints its QR code.

use std::fs;
use std::net::Ipv4Addr;
use std::process::Command;

use anyhow::Result;
use if_addrs::IfAddr;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

/// How Linux and macOS begin the names of tunnels, and of containers' and virtual machines' interfaces.
const VIRTUAL_PREFIXES: &str =
    "br- bridge cni docker feth ipsec lxc lxd podman ppp tap tun utun vbox veth virbr vmnet wg zt";

/// Words that Windows and VPN programs put in the names of virtual interfaces, in lower case.
const VIRTUAL_WORDS: [&str; 10] = [
    "default switch",
    "mullvad",
    "nordlynx",
    "tailscale",
    "virtualbox",
    "vmware",
    "vpn",
    "wireguard",
    "wsl",
    "zerotier",
];

/// One address of one of this machine's interfaces.
struct Interface {
    name: String,
    ip: Ipv4Addr,
    prefix_length: u8,
    is_point_to_point: bool,
}

impl Interface {
    fn is_virtual(&self) -> bool {
        let lower = self.name.to_lowercase();
        // A tunnel may have any name, but seldom has neighbours.
        self.is_point_to_point
            || self.prefix_length > 30
            || VIRTUAL_WORDS.iter().any(|word| lower.contains(word))
            || (VIRTUAL_PREFIXES.split(' ')).any(|prefix| self.name.starts_with(prefix))
    }
}

/// This machine's addresses, with the likeliest of each kind first.
pub struct Addresses {
    local_addresses: Vec<Ipv4Addr>,
    /// The addresses on VPNs and virtual networks, which a phone in the room is unlikely to reach.
    virtual_addresses: Vec<Ipv4Addr>,
    /// Whether this is WSL running as a virtual machine that only Windows itself can reach.
    is_behind_windows: bool,
}

impl Addresses {
    pub fn find() -> Self {
        let all = if_addrs::get_if_addrs().unwrap_or_default();
        let interfaces = all.iter().filter_map(|interface| match &interface.addr {
            IfAddr::V4(address) => Some(Interface {
                name: interface.name.clone(),
                ip: address.ip,
                prefix_length: address.prefixlen,
                is_point_to_point: interface.is_p2p(),
            }),
            IfAddr::V6(_) => None,
        });
        let kernel = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
        Self::sort(
            interfaces.collect(),
            is_behind_windows(&kernel, wsl_networking),
        )
    }

    /// Where a phone in the room is likeliest to find the game.
    pub fn url(&self, port: u16) -> Option<String> {
        self.local_addresses
            .first()
            .map(|ip| format!("http://{ip}:{port}/"))
    }

    /// The addresses on networks that a phone in the room may be on, with the likeliest first.
    pub fn local(&self) -> &[Ipv4Addr] {
        &self.local_addresses
    }

    /// The address that another machine is likeliest to reach.
    pub fn likeliest(&self) -> Option<Ipv4Addr> {
        self.local_addresses
            .first()
            .or(self.virtual_addresses.first())
            .copied()
    }

    fn sort(mut interfaces: Vec<Interface>, is_behind_windows: bool) -> Self {
        interfaces.retain(|interface| !interface.ip.is_loopback() && !interface.ip.is_link_local());
        // Home routers mostly hand out 192.168 addresses, and VPNs seldom do.
        interfaces
            .sort_by_key(|Interface { ip, .. }| (!ip.is_private(), ip.octets()[0] != 192, *ip));
        let (virtual_addresses, local_addresses): (Vec<_>, Vec<_>) = interfaces
            .iter()
            .partition(|interface| is_behind_windows || interface.is_virtual());
        let ips =
            |interfaces: Vec<&Interface>| interfaces.iter().map(|interface| interface.ip).collect();
        Self {
            local_addresses: ips(local_addresses),
            virtual_addresses: ips(virtual_addresses),
            is_behind_windows,
        }
    }
}

fn is_behind_windows(kernel: &str, networking: impl FnOnce() -> String) -> bool {
    // WSL 1, whose kernel is "Microsoft", shares the addresses of Windows.
    kernel.contains("microsoft-standard") && !["mirrored", "bridged"].contains(&networking().trim())
}

/// Returns WSL's networking mode, or an empty string if WSL is too old to report one.
fn wsl_networking() -> String {
    let output = Command::new("wslinfo").arg("--networking-mode").output();
    String::from_utf8_lossy(&output.map(|output| output.stdout).unwrap_or_default()).into_owned()
}

pub fn invitation(addresses: &Addresses, port: u16, in_colour: bool) -> Result<String> {
    let url = |ip: &Ipv4Addr| format!("http://{ip}:{port}/");
    let mut local_addresses = addresses.local_addresses.iter().map(url);
    let mut text = match local_addresses.next() {
        Some(first) => format!(
            "On a phone on this network, scan the code or go to {first}\n{}",
            qr_code(&first, in_colour)?
        ),
        None if addresses.is_behind_windows => "Inside WSL this machine is on no local network. \
            For phones to reach it, set networkingMode=mirrored in .wslconfig and restart WSL.\n"
            .into(),
        None => "This machine is on no local network, so phones cannot reach it yet.\n".into(),
    };
    text.extend(local_addresses.map(|url| format!("If that fails, try {url}\n")));
    let virtual_addresses = addresses.virtual_addresses.iter().map(url);
    text.extend(
        virtual_addresses.map(|url| format!("On a VPN or virtual network, it is at {url}\n")),
    );
    Ok(text)
}

pub fn qr_code(url: &str, in_colour: bool) -> Result<String> {
    // Cameras want dark on light, whatever the terminal's own colours are.
    let (ink, reset) = if in_colour {
        ("\x1b[97;40m", "\x1b[0m")
    } else {
        ("", "")
    };
    let code = QrCode::new(url)?
        .render()
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    let rows = code.lines().map(|row| format!("{ink}{row}{reset}\n"));
    Ok(rows.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interface(name: &str, ip: &str, prefix_length: u8) -> Interface {
        Interface {
            name: name.into(),
            ip: ip.parse().unwrap(),
            prefix_length,
            is_point_to_point: false,
        }
    }

    fn invite(interfaces: Vec<Interface>) -> String {
        invitation(&Addresses::sort(interfaces, false), 7420, false).unwrap()
    }

    #[test]
    fn a_virtual_address_is_listed_but_gets_no_code() {
        let names = [
            "vEthernet (WSL (Hyper-V firewall))",
            "vEthernet (Default Switch)",
            "VMware Network Adapter VMnet8",
            "ProtonVPN",
            "wg0",
            "tailscale0",
            "utun3",
            "bridge100",
            "docker0",
        ];
        let tunnel = Interface {
            is_point_to_point: true,
            ..interface("office", "10.8.0.2", 24)
        };
        let named = names.map(|name| interface(name, "10.8.0.2", 24));
        for interface in named
            .into_iter()
            .chain([tunnel, interface("work", "10.8.0.2", 32)])
        {
            let name = interface.name.clone();
            let text = invite(vec![interface]);
            assert!(!text.contains('█'), "{name}");
            assert!(text.ends_with("at http://10.8.0.2:7420/\n"), "{name}");
        }
    }

    #[test]
    fn the_home_network_comes_before_a_vpn_that_cannot_be_told() {
        for name in ["Wi-Fi", "en0", "wlp3s0", "br0", "vEthernet (External)"] {
            let interfaces = vec![
                interface("Ethernet 2", "10.8.0.2", 24),
                interface(name, "192.168.1.7", 24),
            ];
            assert!(
                invite(interfaces).contains("go to http://192.168.1.7:"),
                "{name}"
            );
        }
    }

    #[test]
    fn wsl_gets_a_code_only_when_it_shares_the_network_of_windows() {
        let wsl_2 = "5.15.167.4-microsoft-standard-WSL2\n";
        for (kernel, mode, has_code) in [
            (wsl_2, "nat\n", false),
            (wsl_2, "", false),
            (wsl_2, "mirrored\n", true),
            ("4.4.0-19041-Microsoft\n", "", true),
            ("6.1.0-28-amd64\n", "", true),
        ] {
            let interfaces = vec![interface("eth0", "172.20.3.4", 20)];
            let addresses = Addresses::sort(interfaces, is_behind_windows(kernel, || mode.into()));
            let text = invitation(&addresses, 7420, false).unwrap();
            assert_eq!(text.contains('█'), has_code, "{kernel} {mode}");
            assert_eq!(text.contains(".wslconfig"), !has_code, "{kernel} {mode}");
        }
    }

    #[test]
    fn the_printed_code_is_the_first_address_with_its_quiet_zone() {
        let text = invite(vec![
            interface("eth1", "192.0.2.8", 24),
            interface("eth0", "192.0.2.7", 24),
        ]);
        let rows: Vec<Vec<char>> = text.lines().map(|row| row.chars().collect()).collect();
        let code = QrCode::new("http://192.0.2.7:7420/").unwrap();
        let (width, margin) = (code.width(), 4);
        for (index, colour) in code.to_colors().into_iter().enumerate() {
            let (x, y) = (index % width + margin, index / width + margin);
            let lit = [['█', '▀'], ['█', '▄']][y % 2].contains(&rows[1 + y / 2][x]);
            assert_eq!(lit, colour == qrcode::Color::Light, "module {x}, {y}");
        }
        assert!(text.ends_with("try http://192.0.2.8:7420/\n"));
    }

    #[test]
    fn a_machine_on_no_network_says_so() {
        let text = invite(vec![interface("lo", "127.0.0.1", 8)]);
        assert!(text.contains("no local network"));
    }
}
