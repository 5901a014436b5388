# What tools/dev and its scripts share. Sourced at the top of the checkout.
# shellcheck shell=bash disable=SC2034

build_packages=(g++ cmake ninja-build pkg-config libglm-dev nlohmann-json3-dev libyaml-cpp-dev libutfcpp-dev
  libutf8proc-dev libmsgpack-cxx-dev libfast-float-dev libzip-dev libpugixml-dev libcli11-dev libcpp-httplib-dev
  libgtest-dev libgmock-dev)
test_packages=("${build_packages[@]}" libsdl2-dev python3 python3-jsonschema python3-yaml)
bench_packages=(libbenchmark-dev libtweeny-dev libboost-dev)

root=$PWD
kinecue=$root/build/release/bin/kinecue
jobs=${KINECUE_JOBS:-$(getconf _NPROCESSORS_ONLN)}

step() { printf '\n== %s\n' "$*"; }

fail() {
  echo "error: $*" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

has_sdl() { if pkg-config --exists sdl2 2>/dev/null; then echo ON; else echo OFF; fi; }

# need PACKAGE...: installs those of these Debian packages that are missing.
need() {
  if ! has apt-get; then
    echo "note: without apt-get nothing is installed for you. This step uses what Debian calls: $*" >&2
    return
  fi
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    has sudo || fail "run this as root, then try again: apt-get install ${missing[*]}"
    as_root=(sudo "${as_root[@]}")
  fi
  step "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

# quietly COMMAND...: shows the output only if the command fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  echo "$output" >&2
  return 1
}

# source_of PACKAGE: prints the folder of a Debian package's sources, which it downloads the first time. They are for
# toolchains that cannot link Debian's own build of a library. The machine's lists of packages stay as they are.
source_of() {
  local folder=$root/build/sources
  if [[ ! -d $folder/$1 ]]; then
    has apt-get || fail "without apt-get, unpack the sources of $1 into $folder/$1"
    need dpkg-dev >&2
    mkdir -p "$folder/apt/"{lists/partial,cache,parts}
    local private=(-o "Dir::Etc::SourceList=$folder/apt/sources.list" -o "Dir::Etc::SourceParts=$folder/apt/parts"
      -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt/cache")
    # The archive that this machine takes its libraries from.
    apt-cache madison libglm-dev | awk '/Packages$/ { sub("/", " ", $6); print "deb-src", $5, $6; exit }' \
      >"$folder/apt/sources.list"
    quietly apt-get "${private[@]}" update || exit
    (cd "$folder/apt" && quietly apt-get "${private[@]}" source --download-only --only-source "$1") || exit
    rm -rf "$folder/apt/unpacked"
    quietly dpkg-source --extract "$folder/apt/$1"_*.dsc "$folder/apt/unpacked" || exit
    mv "$folder/apt/unpacked" "$folder/$1"
  fi
  echo "$folder/$1"
}

# need_conda PROGRAM PACKAGE: unless the program is on the path, takes it from this conda-forge package. That
# also puts the package's own Python, Node and clang first on the path, so call it in a subshell.
need_conda() {
  has "$1" && return
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/kinecue/${2//=/-}
  if [[ ! -e $prefix/.installed ]]; then
    has micromamba || fail "$1 is needed: put it on the PATH, or install micromamba, which then fetches $2"
    step "Installing $2 in $prefix"
    rm -rf "$prefix"
    quietly micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "$2"
    touch "$prefix/.installed"
  fi
  # The package's own scripts set its variables, and are not written for `set -u`.
  set +u
  eval "$(micromamba shell activate --shell bash --stack --prefix "$prefix")"
  set -u
}

# need_node_packages FOLDER: installs what its package-lock.json lists, unless that was done since it changed.
need_node_packages() {
  has npm || need npm
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
  quietly npm ci --prefix "$1" --prefer-offline --ignore-scripts --no-audit --no-fund
}

find_chromium() { command -v "${KINECUE_CHROMIUM:-chromium}" chromium-browser google-chrome | head -n 1; }

# Leaves the browser's path in $KINECUE_CHROMIUM.
need_chromium() {
  if [[ -n ${KINECUE_CHROMIUM:-} ]]; then
    has "$KINECUE_CHROMIUM" || fail "KINECUE_CHROMIUM names no program: $KINECUE_CHROMIUM"
  elif [[ -z $(find_chromium) ]]; then
    need chromium
  fi
  KINECUE_CHROMIUM=$(find_chromium) || fail "Chromium is needed; put it on the PATH, or set KINECUE_CHROMIUM"
  export KINECUE_CHROMIUM
}

if has ccache; then
  # Relative paths let checkouts share the cache; the sloppiness is what precompiled headers need.
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
  export CCACHE_SLOPPINESS=pch_defines,time_macros
fi

# configure NAME [CMAKE OPTION...]: sets up build/NAME.
configure() {
  has cmake || fail "CMake 3.21 or newer is needed, with a C++20 compiler"
  has ninja && export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
  step "Configuring build/$1"
  # shellcheck disable=SC2086 # a list of options
  quietly cmake -S "$root" -B "$root/build/$1" "${@:2}" ${KINECUE_CMAKE_ARGS:-}
}

configure_release() { configure release -DCMAKE_BUILD_TYPE=Release "$@"; }

# build NAME TARGET...
build() {
  step "Building ${*:2} in build/$1"
  cmake --build "$root/build/$1" --parallel "$jobs" --target "${@:2}"
}

build_command() {
  need "${build_packages[@]}"
  configure_release -DKINECUE_BUILD_COMMAND=ON
  build release kinecue_cli
}

# agree_on_scene PROGRAM...: checks that they play one scene as C++ and C do, and restore each other's snapshots.
# A program's words are parted by `;`.
agree_on_scene() {
  need "${test_packages[@]}"
  configure_release
  build release kinecue_scene_cpp kinecue_scene_c
  step "One scene in each language"
  local programs=("$root"/build/release/bin/kinecue_scene_{cpp,c} "$@")
  cmake "-DPROGRAMS=$(IFS='|' && echo "${programs[*]}")" "-DWORK=$root/build/scene" -P tests/languages/agree.cmake
}

# run_named KIND "ALL NAMES" [NAME...]: calls KIND_NAME for each name given, or for all.
run_named() {
  local kind=$1 all=$2 name names
  read -ra names <<<"${*:3}"
  ((${#names[@]})) || read -ra names <<<"$all"
  for name in "${names[@]}"; do
    [[ " $all " == *" $name "* ]] || fail "there is no $kind '$name'; choose from: $all"
  done
  for name in "${names[@]}"; do
    step "$kind: $name"
    "${kind}_$name"
  done
  echo "$kind: ${#names[@]} passed, 0 failed"
}
