# shellcheck shell=bash
# Source this file after setup.sh. It builds the binary for another system than this one.

: "${root:?}" "${cache:?}"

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

has_standard_library() { [ -d "$(rustc --print target-libdir --target "$1")" ]; }

# compile_windows_startup SOURCES FOLDER: compiles the two objects that begin and end every MinGW program.
compile_windows_startup() {
  local name
  for name in rsbegin rsend; do
    rustc --target x86_64-pc-windows-gnu --emit obj -o "$2/$name.o" "$1/library/rtstartup/$name.rs"
  done
}

# compile_unwinder SOURCES FOLDER: compiles LLVM's libunwind, with which a panic unwinds on musl.
compile_unwinder() {
  local source=$1/src/llvm-project/libunwind
  local compile=(musl-gcc -c -O2 -w -funwind-tables -I "$source/include" -DNDEBUG -D_LIBUNWIND_IS_NATIVE_ONLY)
  (
    cd "$2" || exit
    "${compile[@]}" -std=c99 "$source"/src/UnwindLevel1*.c
    "${compile[@]}" "$source"/src/UnwindRegisters*.S
    "${compile[@]}" -x c++ -nostdinc++ -fno-exceptions -fno-rtti "$source/src/libunwind.cpp"
    ar rcs libunwind.a ./*.o
  )
}

# cargo_with_own_std TARGET ARGS…: runs cargo, and has it compile the target's standard library too.
cargo_with_own_std() (
  target=$1 version=1.96.0
  shift
  prefix=$cache/rust-with-sources-$version
  [ -x "$prefix/bin/cargo" ] || conda_install "rust-with-sources-$version" "rust=$version" "rust-src=$version" ||
    die "Rust has no standard library for $target. Run 'rustup target add $target', or install micromamba."
  # This variable lets a stable compiler take the unstable option that builds the standard library.
  export PATH=$prefix/bin:$PATH RUSTC_BOOTSTRAP=1
  sources=$prefix/lib/rustlib/src/rust libraries=$prefix/lib/rustlib/$target/lib
  mkdir -p "$libraries"
  case $target in
    *-windows-gnu) [ -f "$libraries/rsend.o" ] || compile_windows_startup "$sources" "$libraries" ;;
    *-linux-musl)
      [ -f "$libraries/libunwind.a" ] || compile_unwinder "$sources" "$libraries"
      export RUSTFLAGS="-C linker=musl-gcc -C link-self-contained=no -C relocation-model=static -L native=$libraries"
      ;;
  esac
  cargo "$@" -Z build-std
)

# build_binary_for TARGET: builds the release binary around the site in $site, and sets $binary.
build_binary_for() {
  local target=$1 folder cargo=(cargo)
  need_c_compiler "$target"
  # Its own folder keeps another compiler from undoing the builds for this machine.
  folder=$(target_dir)/cross
  has_standard_library "$target" || rustup target add "$target" >&2 || cargo=(cargo_with_own_std "$target")
  say "Building the chefdash binary for $target"
  (
    cd "$root" || exit
    export CHEFDASH_SITE=${site:?} CARGO_PROFILE_RELEASE_STRIP=symbols
    "${cargo[@]}" build --locked --release --package chefdash "${with_built_site[@]:?}" --target "$target" --target-dir "$folder"
  )
  binary=$folder/$target/release/chefdash
  [[ $target != *-windows-* ]] || binary=$binary.exe
}
