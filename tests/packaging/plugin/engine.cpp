// engine PLUGIN DATA: loads the plug-in, prints what it makes of the data, and unloads it. It links no Kinecue itself.
#include <dlfcn.h>

#include <iostream>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  void* plugin = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
  void* function = plugin != nullptr ? dlsym(plugin, "play_slide") : nullptr;
  if (function == nullptr) {
    std::cerr << dlerror() << '\n';
    return 1;
  }
  std::cout << reinterpret_cast<float (*)(const char*)>(function)(argv[2]) << '\n';
  return dlclose(plugin);
}
