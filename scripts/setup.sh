# shellcheck shell=bash
# The other scripts source this file. Each `need_*` function finds a tool or fetches it, and is silent
# when it is there. What is fetched goes in the user's cache, never in the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/chefdash
mkdir -p "$cache"

# With huge pages, the Rust compiler takes about a tenth less CPU time. Only Linux has them.
if [ -e /sys/kernel/mm/transparent_hugepage/enabled ]; then
  export MALLOC_CONF=${MALLOC_CONF:-thp:always,metadata_thp:always}
fi

say() { printf '==> %s\n' "$*" >&2; }
die() { printf 'error: %s\n' "$*" >&2; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# absolute PATH: prints the path in a form that stays valid after a change of folder.
absolute() { case $1 in /* | [A-Za-z]:[/\\]*) echo "$1" ;; *) echo "$PWD/$1" ;; esac; }

# Prints the folder that cargo builds into.
target_dir() { (cd "$root" && absolute "${CARGO_TARGET_DIR:-target}"); }

# conda_install FOLDER PACKAGE…: installs the packages into that folder of the cache.
conda_install() {
  local prefix=$cache/$1
  shift
  have micromamba || return 1
  say "Fetching $* from conda-forge into $prefix"
  micromamba create --yes --quiet --override-channels --channel conda-forge --prefix "$prefix" "$@" >&2
}

# debian_install PACKAGE…: installs with apt. This is the only step that needs root, so it may use sudo.
debian_install() {
  have apt-get || return 1
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
  if [ "$(id -u)" != 0 ]; then
    have sudo || return 1
    apt=(sudo "${apt[@]}")
  fi
  say "Installing $* with apt"
  "${apt[@]}" update >&2 && "${apt[@]}" install --yes --no-install-recommends "$@" >/dev/null
}

rust_is_recent() {
  have cargo && have rustc &&
    rustc --version 2>/dev/null | awk '{ split($2, v, "."); ok = v[2] >= 95 } END { exit !ok }'
}

need_rust() {
  have cargo || PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  if ! rust_is_recent; then
    # This is the same toolchain that crates/site/src/toolchain.rs falls back on.
    local version=1.96.0
    [ -x "$cache/rust-$version/bin/cargo" ] ||
      conda_install "rust-$version" "rust=$version" "rust-std-wasm32-unknown-unknown=$version" ||
      die "ChefDash needs Rust 1.95 or later. Install rustup (or run 'rustup update'), or install micromamba, and try again."
    PATH=$cache/rust-$version/bin:$PATH
    return
  fi
  # On Windows, Rust finds a linker of another name by itself.
  [[ $(rustc --print host-tuple) == *-windows-* ]] || have cc || debian_install gcc libc6-dev ||
    die "Rust needs a C linker ('cc'). Install your system's gcc or clang, and try again."
}

# cargo_for_play --bin NAME: builds the site builder or the binary with the `play` profile.
# Naming both packages gives their common dependencies the same features, so they compile only once.
cargo_for_play() {
  (cd "$root" && cargo build --package chefdash-site --package chefdash --no-default-features --profile play "$@")
}

# Sets $builder to the site builder. It is kept under the checksum of its sources, so every checkout shares one build.
need_builder() {
  need_rust
  local sum
  sum=$(cd "$root" && { cat crates/site/Cargo.toml crates/site/src/*.rs; grep '^wasm-bindgen-cli-support' Cargo.toml; } | cksum)
  builder=$cache/builder/chefdash-site-${sum%% *}
  [ -x "$builder" ] && return
  say "Compiling the site builder (a few minutes the first time)"
  mkdir -p "$cache/builder"
  # Cargo goes by file times. In a shared target folder it would take another checkout's build for this one's.
  {
    (cd "$root" && cargo clean --quiet --package chefdash-site --profile play) &&
      cargo_for_play --bin chefdash-site &&
      cp "$(target_dir)/play/chefdash-site" "$builder.$$" && mv "$builder.$$" "$builder"
  } || die "The site builder did not compile."
}

have_shrinkers() {
  have esbuild && have wasm-opt && wasm-opt --version | awk '{ exit $3 < 121 }'
}

# Gets wasm-opt and esbuild. The game works without them, so failing to get them stops nothing.
need_shrinkers() {
  PATH=$cache/shrinkers/bin:$cache/shrinkers-npm/node_modules/.bin:$PATH
  have_shrinkers && return
  conda_install shrinkers 'binaryen>=121' esbuild && return
  if have npm; then
    say "Fetching binaryen and esbuild from npm into $cache/shrinkers-npm"
    npm install --silent --prefix "$cache/shrinkers-npm" binaryen@132 esbuild@0.28 >&2 && return
  fi
  say "Going on without wasm-opt and esbuild: they come through micromamba or npm"
}

# These options build the whole binary around a site that is built already.
with_built_site=(--no-default-features --features postgres-tls)

# build_binary PROFILE: builds the binary around the site in $site, and sets $binary.
# PROFILE is one of cargo's profiles: dev, play or release.
build_binary() {
  say "Building the chefdash binary"
  if [ "$1" = play ]; then
    CHEFDASH_SITE=$site cargo_for_play --bin chefdash
  else
    (cd "$root" && CHEFDASH_SITE=$site cargo build --package chefdash "${with_built_site[@]}" --profile "$1")
  fi
  # shellcheck disable=SC2034 # The scripts that source this one read it.
  binary=$(target_dir)/${1/dev/debug}/chefdash
}

# build_game PROFILE: builds the optimised site and the binary that holds it, and sets $site and $binary.
build_game() {
  need_rust
  site=$(target_dir)/site
  "$root/scripts/site" "$site"
  build_binary "$1"
}
