# kinecue.wasm: the C interface, with no JavaScript of Emscripten's. src/wasm.ts starts it.
add_executable(kinecue_wasm callbacks.cpp)
kinecue_configure_target(kinecue_wasm)
# From the archive, the linker would take only what is called.
target_link_libraries(kinecue_wasm PRIVATE kinecue_c_objects)
# A page has to fetch the module, and loads its data only once.
target_compile_options(kinecue_loader PRIVATE -Oz)
if(TARGET yaml-cpp)
  target_compile_options(yaml-cpp PRIVATE -Oz)
endif()
set_target_properties(kinecue_wasm PROPERTIES OUTPUT_NAME kinecue SUFFIX .wasm)
# With the stack first in memory, an overflow traps and overwrites nothing. Addresses stay below 2 GiB, so that
# JavaScript reads them as positive.
target_link_options(kinecue_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sWASM_BIGINT
  -sEXPORTED_FUNCTIONS=_malloc,_free -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=2MB -sINITIAL_MEMORY=8MB
  -Wl,--stack-first)
