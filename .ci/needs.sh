# shellcheck shell=bash
# What Lapidary needs from outside, and how to get it. Sourced by ./dev and .ci/run, which set $root.
: "${root:?}"

declare -A debian_packages=(
  [build]='gcc libc6-dev meson ninja-build pkgconf gettext curl ca-certificates libgtk-4-dev
    libadwaita-1-dev libgtksourceview-5-dev libxml2-dev libxml2-utils libjson-glib-dev libzip-dev
    libxlsxwriter-dev libyaml-dev librsvg2-common adwaita-icon-theme fonts-cantarell
    shared-mime-info desktop-file-utils'
  [test]='xvfb xauth xdotool imagemagick dbus-x11 at-spi2-core python3-pyatspi python3-gi
    fonts-dejavu-core libgl1-mesa-dri python3-jinja2 python3-jsonschema python3-yaml locales
    appstream'
  [warehouses]='openjdk-17-jre-headless'
  [lint]='git clang-format clang-tidy shellcheck'
  [bench]='hyperfine time'
  [fuzz]='clang libclang-rt-dev'
  [flatpak]='flatpak flatpak-builder ostree elfutils jq curl ca-certificates'
)

duckdb_version=1.5.6
ruff_version=0.16.9

say() { echo "dev: $*" >&2; }
die() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# need_packages GROUP...
need_packages() {
  local group package installed wanted=() missing=()

  for group; do
    read -r -d '' -a missing <<<"${debian_packages[$group]}" || true
    wanted+=("${missing[@]}")
  done

  if ! have apt-get; then
    [[ -d $root/build ]] || say "Install your distribution's equivalents of: ${wanted[*]}"
    return
  fi

  missing=()
  installed=$(dpkg-query -W -f '${db:Status-Status}:${Package} ' "${wanted[@]}" 2>/dev/null) || true
  for package in "${wanted[@]}"; do
    [[ " $installed" == *" installed:$package "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  say "Installing ${missing[*]}"
  as_root apt-get update -qq >&2 || say "Going on with the package lists at hand"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 "${missing[@]}" >&2
}

# DuckDB's makers publish the same library on npm. No package there has this release's header;
# the older one declares every function that we call.
duckdb_from_npm() (
  local directory=$1 arch=$2 work
  local -A sums=(
    [x64]=1b9f82478539bb9a1d1df44bd103121a12ae52142c07158dc52b97d2ec1d69ff
    [arm64]=3a45a6305b3235a781ed9de25aa795a3862acd042782d1f864e1bdb656de212b
    [header]=5bb967dcbcd517670ba5f169f238fb9d6787e53752c60ebe24386169d76941ed
  )
  local library=duckdb-node-bindings-linux-$arch-$duckdb_version-r.1.tgz header=duckdb-1.4.4.tgz

  debian_packages[npm]=npm
  have npm || need_packages npm
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" || exit
  npm pack --silent "@duckdb/node-bindings-linux-$arch@$duckdb_version-r.1" duckdb@1.4.4 >/dev/null \
    || die "DuckDB could not be fetched from npm"
  printf '%s  %s\n' "${sums[$arch]}" "$library" "${sums[header]}" "$header" | sha256sum --quiet -c >&2

  mkdir duckdb
  tar xzf "$library" -C duckdb --strip-components=1 package/libduckdb.so package/LICENSE
  tar xzf "$header" -C duckdb --strip-components=5 package/src/duckdb/src/include/duckdb.h
  cp "$root/subprojects/packagefiles/duckdb/meson.build" duckdb
  rm -rf "$directory"
  mv duckdb "$directory"
)

# Puts the wrap's archive where meson looks for it (meson checks its sum), or else fills the
# subproject from npm. LAPIDARY_DUCKDB=npm goes there at once.
need_duckdb() {
  local wrap arch directory archive

  case $(uname -m) in
    x86_64) wrap=duckdb arch=x64 ;;
    aarch64) wrap=duckdb-arm64 arch=arm64 ;;
    *) return 0 ;; # Meson looks for the system's DuckDB.
  esac
  wrap=$root/subprojects/$wrap.wrap
  directory=$root/subprojects/$(sed -n 's/^directory = //p' "$wrap")
  archive=$root/subprojects/packagecache/$(sed -n 's/^source_filename = //p' "$wrap")
  [[ -f $directory/meson.build || -f $archive ]] && return

  say "Fetching DuckDB $duckdb_version"
  if [[ ${LAPIDARY_DUCKDB-} != npm ]]; then
    if curl --fail --silent --show-error --location --connect-timeout 10 --create-dirs \
      --output "$archive.part" "$(sed -n 's/^source_url = //p' "$wrap")"; then
      mv "$archive.part" "$archive"
      return
    fi
    say "DuckDB's release is out of reach; taking the same library from npm"
  fi
  duckdb_from_npm "$directory" "$arch"
}

# Debian 12 has no ruff.
need_ruff() {
  PATH=$root/.cache/ruff/bin:$PATH
  have ruff && return
  have micromamba || die "Install ruff, or micromamba so that it can be fetched from conda-forge"
  say "Fetching ruff $ruff_version"
  micromamba create -q -y -p "$root/.cache/ruff" -c conda-forge "ruff=$ruff_version" >&2
}
