#include "window.hpp"

#include <array>
#include <cstdint>
#include <vector>

#include "view.hpp"

namespace sample {
namespace {

struct Key {
  SDL_Scancode code;
  bool Input::*button;
};

constexpr auto keys = std::to_array<Key>({
    {SDL_SCANCODE_LEFT, &Input::left},
    {SDL_SCANCODE_A, &Input::left},
    {SDL_SCANCODE_RIGHT, &Input::right},
    {SDL_SCANCODE_D, &Input::right},
    {SDL_SCANCODE_SPACE, &Input::jump},
    {SDL_SCANCODE_UP, &Input::jump},
    {SDL_SCANCODE_X, &Input::attack},
    {SDL_SCANCODE_J, &Input::attack},
    {SDL_SCANCODE_P, &Input::pause},
    {SDL_SCANCODE_R, &Input::rewind},
});

constexpr int bytes_per_pixel = 4;

}  // namespace

Window::Window() {
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return;
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
  window_ = SDL_CreateWindow("Kinecue", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, screen_width, screen_height,
                             SDL_WINDOW_RESIZABLE);
  if (window_ == nullptr) return;
  SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
  renderer_ = SDL_CreateRenderer(window_, -1, 0);
  if (renderer_ == nullptr) return;
  SDL_RenderSetLogicalSize(renderer_, screen_width, screen_height);
  texture_ =
      SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, screen_width, screen_height);
}

Window::~Window() {
  if (renderer_ != nullptr) SDL_DestroyRenderer(renderer_);
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_Quit();
}

std::optional<Input> Window::read_input() {
  Input input;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const SDL_Scancode tapped = event.type == SDL_KEYDOWN ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    if (event.type == SDL_QUIT || tapped == SDL_SCANCODE_ESCAPE) return std::nullopt;
    for (const Key& key : keys) input.*key.button |= key.code == tapped;
  }
  const std::uint8_t* down = SDL_GetKeyboardState(nullptr);
  for (const Key& key : keys) input.*key.button |= down[key.code] != 0;
  return input;
}

void Window::show(const Canvas& canvas) {
  SDL_UpdateTexture(texture_, nullptr, canvas.pixels().data(), canvas.width() * bytes_per_pixel);
  SDL_RenderClear(renderer_);
  SDL_RenderCopy(renderer_, texture_, nullptr, nullptr);
  SDL_RenderPresent(renderer_);
}

bool save_screenshot(const Canvas& canvas, const std::string& path) {
  std::vector<std::uint32_t> pixels = canvas.pixels();
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), canvas.width(), canvas.height(), 32,
                                                            canvas.width() * bytes_per_pixel, SDL_PIXELFORMAT_RGB888);
  const bool saved = surface != nullptr && SDL_SaveBMP(surface, path.c_str()) == 0;
  SDL_FreeSurface(surface);
  return saved;
}

}  // namespace sample
