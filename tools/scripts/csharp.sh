#!/usr/bin/env bash
# tools/dev csharp: `test` tests the binding on .NET and on Mono and installs its package, `pack` only makes the package,
# and `lint` checks its code. Any further arguments of `test` are programs that must agree with it on the scene.
set -euo pipefail
cd "$(dirname "$0")/../.."
# shellcheck source=tools/scripts/common.sh
source tools/scripts/common.sh

out=$root/build/csharp
native=$root/build/release
binding=runtime/bindings/csharp/Kinecue.csproj
tests=tests/csharp/Kinecue.Tests.csproj

# The SDK has come without the reference assemblies of netstandard2.1 since release 10, and gets them from NuGet. That
# of release 8 has them, so with micromamba the build needs no feed.
need_netstandard() {
  local pack=packs/NETStandard.Library.Ref cache=${XDG_CACHE_HOME:-$HOME/.cache}/kinecue/netstandard-2.1
  if [[ -d $(dirname "$(realpath "$(command -v dotnet)")")/$pack ]] || ! has micromamba; then return; fi
  if [[ ! -d $cache/$pack ]]; then
    step "Installing the reference assemblies of netstandard2.1 in $cache"
    rm -rf "$cache"
    mkdir -p "$cache/packs"
    quietly micromamba create --yes --prefix "$cache/sdk" --no-deps --override-channels --channel conda-forge \
      dotnet-sdk=8
    mv "$cache/sdk/lib/dotnet/$pack" "$cache/$pack"
    rm -rf "$cache/sdk"
  fi
  export DOTNETSDK_WORKLOAD_PACK_ROOTS=$cache
}

need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true
  export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ADD_GLOBAL_TOOLS_TO_PATH=false
  # No build server outlives this script.
  export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 UseSharedCompilation=false
  need_conda dotnet dotnet-sdk=10
  need_netstandard
}

build_native() {
  need "${build_packages[@]}"
  configure_release
  build release kinecue_c
}

# The compiler must fail by itself too. Otherwise it leaves an assembly, and the next build finds nothing to do.
strict=(-warnaserror -p:TreatWarningsAsErrors=true)

compile() { quietly dotnet build --configuration Release "${strict[@]}" "$@"; }

# The tests are one netstandard2.1 program, so both runtimes run the very same files.
build_tests() {
  step "Building the binding and its tests"
  compile "$tests"
  rm -rf "$out/tests"
  cp -r "$out/artifacts/bin/Kinecue.Tests/release" "$out/tests"
  cp "$native/lib/libkinecue_c.so" "$out/tests"
}

check_declarations() {
  step "The binding's declarations against kinecue.h"
  local runtime widths=("") width
  [[ $(uname -m) != x86_64 ]] || widths+=(-m32)
  for runtime in dotnet mono; do
    "$runtime" "$out/tests/Kinecue.Tests.dll" declarations runtime/include/kinecue/kinecue.h >"$out/declarations.cpp"
    for width in "${widths[@]}"; do
      # shellcheck disable=SC2086 # a list of options
      c++ -std=c++20 -fsyntax-only -ffreestanding $width -Iruntime/include -Itests/csharp/native "$out/declarations.cpp"
    done
  done
  echo "$(grep -c static_assert "$out/declarations.cpp") assertions hold"
}

count_crossings() {
  step "The crossings of a frame"
  rm -rf "$out/crossings"
  cp -r "$out/tests" "$out/crossings"
  cc -std=c99 -Wall -Wextra -Werror -shared -fPIC -Iruntime/include "-DREAL_LIBRARY=\"$out/tests/libkinecue_c.so\"" \
    tests/csharp/native/counter.c -ldl -o "$out/crossings/libkinecue_c.so"
  dotnet "$out/crossings/Kinecue.Tests.dll" crossings
  mono "$out/crossings/Kinecue.Tests.dll" crossings
}

pack() {
  step "Packing build/csharp/packages"
  local platform
  case $(uname -sm) in
    "Linux x86_64") platform=linux-x64 ;;
    "Linux aarch64") platform=linux-arm64 ;;
    *) fail "this script packs on Linux; docs/csharp.md says how to pack elsewhere" ;;
  esac
  install -D "$native/lib/libkinecue_c.so" "$out/runtimes/$platform/native/libkinecue_c.so"
  rm -rf "$out/packages"
  quietly dotnet pack "$binding" "${strict[@]}" --output "$out/packages"
  ls "$out/packages"
}

# In a subshell, for its folder, its trap and its variable.
run_example() (
  step "The manual's example, outside the checkout"
  game=$(mktemp -d)
  trap 'rm -rf "$game"' EXIT
  python3 tests/docs/examples.py extract docs/csharp.md "$game"
  quietly "$kinecue" names tests/cli/fixtures/hostile_names.yaml --lang cs -o "$game/snippets/HostileNames.cs"
  compile tests/csharp/manual/Manual.csproj "-p:Snippets=$game/snippets"

  # With the usual cache, an earlier package of the same version would be taken.
  export NUGET_PACKAGES=$game/cache
  echo '<configuration><packageSources><clear /></packageSources></configuration>' >"$game/nuget.config"
  cd "$game"
  mv game page
  quietly dotnet new console --output game --no-update-check
  cd game
  quietly dotnet add package Kinecue --source "$out/packages"
  cp -r ../page/. .
  quietly dotnet build -warnaserror
  dotnet run --no-build | tee printed.txt
  diff output.txt printed.txt || fail "the example does not print what docs/csharp.md says"
)

run_tests() {
  need mono-runtime mono-devel python3 gcc g++ cmake
  build_command
  build_native
  need_dotnet
  build_tests
  check_declarations
  count_crossings
  agree_on_scene {dotnet,mono}";$out/tests/Kinecue.Tests.dll;scene" "$@"
  pack
  run_example
  step "The tests on Mono"
  mono --debug "$out/tests/Kinecue.Tests.dll" test
  step "The tests on .NET"
  dotnet "$out/tests/Kinecue.Tests.dll" test
}

lint() {
  need_dotnet
  step "The analyzers, on the binding and its tests"
  compile "$tests"
  step "dotnet format"
  dotnet format tests/csharp/Kinecue.slnx --no-restore --verify-no-changes
  dotnet format whitespace tests/csharp/manual --folder --verify-no-changes
  ! grep -rnE '.{121}' runtime/bindings/csharp tests/csharp || fail "these lines are longer than 120 columns"
}

case ${1:-} in
  test) run_tests "${@:2}" ;;
  lint) lint ;;
  pack)
    build_native
    need_dotnet
    pack
    ;;
  *) fail "choose test, pack or lint" ;;
esac
