# Builds with Emscripten. Sourced after common.sh.
# shellcheck shell=bash disable=SC2154

# build_with_emscripten NAME TARGET CMAKE-OPTION...: without the command, workbooks, utf8proc and iconv.
build_with_emscripten() (
  need "${build_packages[@]}"
  local yaml header headers=$root/build/$1/headers
  yaml=$(source_of yaml-cpp)
  # These libraries are headers only, so Debian's serve. The rest of /usr/include must stay out of sight.
  mkdir -p "$headers"
  for header in /usr/include/{glm,nlohmann,msgpack,msgpack.hpp,fast_float,utf8cpp/*}; do
    ln -sfn "$header" "$headers/"
  done
  need_conda emcc emscripten=3.1.58
  configure "$1" --toolchain "$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
    "-DCMAKE_PROJECT_kinecue_INCLUDE=$root/tools/cmake/toolchains/header_packages.cmake" \
    "-DCMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES=$headers" "-DFETCHCONTENT_SOURCE_DIR_YAML-CPP=$yaml" \
    -DCMAKE_BUILD_TYPE=Release -DKINECUE_BUILD_COMMAND=OFF -DKINECUE_INSTALL=OFF -DKINECUE_WITH_XLSX=OFF \
    -DKINECUE_WITH_UTF8PROC=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Iconv=ON "${@:3}"
  build "$1" "$2"
)
