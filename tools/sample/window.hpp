// Everything that touches SDL: the window, the keyboard and screenshots.
#pragma once

#include <optional>
#include <string>

#include <SDL.h>

#include "canvas.hpp"
#include "input.hpp"

namespace sample {

class Window {
 public:
  Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// If not, `SDL_GetError` says why.
  bool is_open() const { return texture_ != nullptr; }
  /// The buttons that are down, or were tapped since the last call. Nothing once the player has quit.
  std::optional<Input> read_input();
  void show(const Canvas& canvas);

 private:
  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  SDL_Texture* texture_ = nullptr;
};

/// Writes a BMP file; it needs no window. If it fails, `SDL_GetError` says why.
bool save_screenshot(const Canvas& canvas, const std::string& path);

}  // namespace sample
