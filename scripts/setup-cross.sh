# shellcheck shell=bash
# Source this file after setup.sh. It builds the binary for another system than this one.

: "${root:?}"

# need_c_compiler TARGET: gets the C compiler for SQLite and TLS. A Mac builds for both its processors by itself.
need_c_compiler() {
  case $1 in
    *-linux-musl)
      [ "${1%%-*}" = "$(uname -m)" ] || die "Build $1 on Linux on that processor."
      have musl-gcc || debian_install musl-tools || die "Building $1 needs musl-gcc."
      export "CC_${1//-/_}=musl-gcc"
      ;;
    x86_64-pc-windows-gnu)
      have x86_64-w64-mingw32-gcc || debian_install gcc-mingw-w64-x86-64 || die "Building $1 needs MinGW's gcc."
      ;;
  esac
}

need_standard_library() {
  [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1" >&2 ||
    die "Rust has no standard library for $1. Install rustup, and run 'rustup target add $1'."
}

# build_binary_for TARGET: builds the release binary around the site in $site, and sets $binary.
build_binary_for() {
  local target=$1 folder
  need_c_compiler "$target"
  need_standard_library "$target"
  # Its own folder keeps these settings from undoing the builds for this machine.
  folder=$(target_dir)/cross
  say "Building the chefdash binary for $target"
  (
    cd "$root" || exit
    export CHEFDASH_SITE=${site:?} CARGO_PROFILE_RELEASE_STRIP=symbols
    cargo build --locked --release --package chefdash "${with_built_site[@]:?}" --target "$target" --target-dir "$folder"
  )
  binary=$folder/$target/release/chefdash
  [[ $target != *-windows-* ]] || binary=$binary.exe
}
