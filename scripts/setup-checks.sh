# shellcheck shell=bash
# Source this file after setup.sh. It gets the tools that only the checks need.

: "${root:?}" "${cache:?}"

# from_conda PROGRAM PACKAGE: puts the program on the path, from the cache.
from_conda() {
  [ -x "$cache/$1/bin/$1" ] || conda_install "$1" "$2" || return 1
  PATH=$PATH:$cache/$1/bin
}

need_linters() {
  if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
    say "Adding rustfmt and clippy with rustup"
    rustup component add rustfmt clippy || die "The checks need rustfmt and clippy. Install them for your Rust toolchain."
  fi
  have shellcheck || from_conda shellcheck shellcheck || debian_install shellcheck ||
    die "The checks need shellcheck. Install it, or install micromamba, and try again."
  have actionlint || from_conda actionlint actionlint ||
    die "The checks need actionlint. Install it, or install micromamba, and try again."
}

node_is_recent() {
  have npm && node --version 2>/dev/null | awk -F '[v.]' '{ ok = $2 > 20 || ($2 == 20 && $3 >= 19) } END { exit !ok }'
}

need_node() {
  if ! node_is_recent; then
    [ -x "$cache/node/bin/node" ] || conda_install node 'nodejs>=22' || debian_install nodejs npm || true
    PATH=$cache/node/bin:$PATH
    node_is_recent || die "The checks need Node.js 20.19 or later, with npm. Install it, or install micromamba, and try again."
  fi
  local stamp=$root/node_modules/.installed-from
  if ! cmp -s "$root/package-lock.json" "$stamp"; then
    say "Installing the npm packages"
    (cd "$root" && npm ci --loglevel error)
    cp "$root/package-lock.json" "$stamp"
  fi
}

need_chromium() {
  [ -n "${CHEFDASH_CHROMIUM:-}" ] || have chromium || have chromium-browser || have google-chrome ||
    debian_install chromium fonts-dejavu-core || (cd "$root" && npx playwright install chromium) ||
    die "The browser tests need Chromium. Install it, or name a copy in CHEFDASH_CHROMIUM."
  # Without the headless shell, the tests run in the whole browser, which is slower.
  if ! have chromium-headless-shell && apt-cache show chromium-headless-shell >/dev/null 2>&1; then
    debian_install chromium-headless-shell || true
  fi
}

# The layout tests need a font with real letters for Japanese and Chinese.
need_fonts() {
  [ -n "$(fc-list :lang=ja 2>/dev/null)" ] || [ "$(uname)" = Darwin ] || debian_install fonts-noto-cjk ||
    say "No Japanese font was found, so Japanese and Chinese will show as boxes"
}

get_firefox() {
  have firefox || have firefox-esr || debian_install firefox-esr || from_conda firefox firefox || return 1
  have geckodriver || from_conda geckodriver geckodriver || {
    PATH=$PATH:$cache/geckodriver-cargo/bin
    have geckodriver || cargo install --locked --root "$cache/geckodriver-cargo" geckodriver
  }
}

get_webkit() {
  { have WebKitWebDriver && have Xvfb; } || debian_install webkit2gtk-driver xvfb
}

# Not every system can have Firefox and WebKitGTK with their drivers, so only CI fails without them.
need_browsers() {
  need_chromium
  export CHEFDASH_SKIP_ENGINES=
  local engine
  for engine in firefox webkit; do
    "get_$engine" && continue
    [ -z "${CI:-}" ] || die "Could not install $engine and its WebDriver."
    say "Could not install $engine and its WebDriver, so its test is skipped (see docs/developers/developing.md)"
    CHEFDASH_SKIP_ENGINES+=" $engine"
  done
}

# The tests start PostgreSQL, PgBouncer, nginx and Caddy on free ports, and stop them again.
need_servers() {
  if ! have initdb; then
    compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || debian_install postgresql || from_conda initdb postgresql ||
      die "The checks need PostgreSQL. Install it, or install micromamba, and try again."
    local folder
    for folder in /usr/lib/postgresql/*/bin; do PATH=$folder:$PATH; done
  fi
  PATH=$PATH:/usr/sbin
  have nginx || from_conda nginx nginx || debian_install nginx-light ||
    die "The checks need nginx. Install it, or install micromamba, and try again."
  have caddy || from_conda caddy caddy || debian_install caddy ||
    die "The checks need Caddy. Install it, or install micromamba, and try again."
  have pgbouncer || debian_install pgbouncer || from_conda pgbouncer pgbouncer ||
    die "The checks need PgBouncer. Install it, and try again."
  have unzip || debian_install unzip || die "The checks need unzip. Install it, and try again."
  # openssl makes the certificate for the tests over HTTPS.
  have openssl || debian_install openssl || from_conda openssl openssl ||
    die "The checks need openssl. Install it, or install micromamba, and try again."
}

# Sets $CHEFDASH_PYTHON to a Python that has translate-toolkit, which translators' tools are built on.
need_translate_toolkit() {
  local folder=$cache/translate-toolkit
  export CHEFDASH_PYTHON=$folder/bin/python
  "$CHEFDASH_PYTHON" -c 'import translate' 2>/dev/null && return
  rm -rf "$folder"
  say "Fetching translate-toolkit into $folder"
  python3 -m venv "$folder" && "$CHEFDASH_PYTHON" -m pip install --quiet 'translate-toolkit==3.20.6' && return
  rm -rf "$folder"
  conda_install translate-toolkit translate-toolkit ||
    die "The checks need translate-toolkit. Install Python with its venv module, or micromamba, and try again."
}
