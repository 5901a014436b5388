# cmake -DFOLDER=page -DOUTPUT=page_files.cpp -P embed.cmake
# Writes the folder's files as C++. They are arrays, since MSVC limits the length of a string.

file(GLOB names RELATIVE "${FOLDER}" "${FOLDER}/*")
set(arrays "")
set(entries "")
foreach(name IN LISTS names)
  string(MAKE_C_IDENTIFIER "${name}" array)
  file(READ "${FOLDER}/${name}" bytes HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
  string(APPEND arrays "const unsigned char ${array}[] = {\n${bytes}};\n")
  string(APPEND entries "    {\"${name}\", ${array}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"preview/server/page.hpp\"

namespace kinecue::previewer {
namespace {
${arrays}
const PageFile files[] = {
${entries}};
}

std::span<const PageFile> page_files() { return files; }

}
")
