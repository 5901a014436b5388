// The C calls that load data and read it.
#include <string>
#include <vector>

#include "c/growth.hpp"
#include "c/libraries.hpp"
#include "kinecue/inspect.hpp"
#include "kinecue/library.hpp"
#include "loader/wording/codes.hpp"

namespace kinecue::detail::c {
namespace {

std::string_view text_of(const char* text) { return text != nullptr ? text : ""; }

kinecue_library refuse_load(std::string message) {
  return add_library({.diagnostics = {{.code = std::string(name_of(Code::unreadable)),
                                       .message = std::move(message),
                                       .location = {.file = "kinecue_load"}}}});
}

template <class Inputs>
kinecue_library load_with(const Inputs& inputs, const kinecue_load_options* given) {
  const std::optional<kinecue_load_options> options = take_struct(given);
  if (!options) return refuse_load("kinecue_load_options " + std::string(struct_fault));
  return add_library(load(inputs, {.assets = std::string(text_of(options->assets))}));
}

/// A row is read by a column's name, and a list by an index, through calls of the same names.
template <class Cells, class Key>
std::optional<kinecue_cell> read_cell(CLibrary& library, const Cells& cells, Key key) {
  const auto holding = [](const Value& value) { return kinecue_cell{.text = "", .value = to_c(value)}; };
  if (const auto whole = cells.integer(key)) return kinecue_cell{.text = "", .value = to_c(*whole), .integer = *whole};
  if (const auto text = cells.text(key)) return kinecue_cell{.text = library.keep(*text)};
  if (const auto number = cells.number(key)) return holding(*number);
  if (const auto boolean = cells.boolean(key)) return holding(*boolean);
  if (const auto vector = cells.vector(key)) return holding(*vector);
  if (const auto time = cells.time(key)) return holding(time->seconds());
  if (const auto color = cells.color(key)) return holding(*color);
  return std::nullopt;
}

}  // namespace
}  // namespace kinecue::detail::c

using namespace kinecue;
using namespace kinecue::detail::c;

const char* kinecue_version() { return KINECUE_VERSION; }

kinecue_library kinecue_load(const char* const* paths, size_t count, const kinecue_load_options* options) {
  if (paths == nullptr || count == 0) return refuse_load("no path was given");
  std::vector<std::string> list;
  for (const char* path : std::span(paths, count)) list.emplace_back(text_of(path));
  return load_with(Paths(std::move(list)), options);
}

kinecue_library kinecue_load_buffers(const kinecue_buffer* buffers, size_t count, const kinecue_load_options* options) {
  if (buffers == nullptr && count != 0) return refuse_load("the buffers are NULL");
  std::vector<Buffer> list;
  for (const kinecue_buffer& buffer : std::span(buffers, count)) {
    if (buffer.bytes == nullptr && buffer.size != 0) return refuse_load("a buffer's bytes are NULL");
    list.push_back({text_of(buffer.name), {static_cast<const char*>(buffer.bytes), buffer.size}});
  }
  return load_with(std::span<const Buffer>(list), options);
}

void kinecue_library_release(kinecue_library library) { libraries.remove(library); }

bool kinecue_library_is_loaded(kinecue_library library) { return data_of(library) != nullptr; }

const char* kinecue_library_report(kinecue_library library) {
  CLibrary* found = libraries.find(library);
  return found != nullptr ? found->keep(format(found->loaded.diagnostics)) : "";
}

bool kinecue_library_diagnostic(kinecue_library library, size_t index, kinecue_diagnostic* diagnostic) {
  const CLibrary* found = libraries.find(library);
  if (found == nullptr || index >= found->loaded.diagnostics.size()) return false;
  const Diagnostic& own = found->loaded.diagnostics[index];
  return give_struct({.code = own.code.c_str(),
                      .message = own.message.c_str(),
                      .hint = own.hint.c_str(),
                      .file = own.location.file.c_str(),
                      .line = own.location.line,
                      .column = own.location.column,
                      .length = own.location.length,
                      .is_error = own.severity == Severity::error},
                     diagnostic);
}

size_t kinecue_library_names(kinecue_library library, kinecue_kind kind, const char** names, size_t capacity) {
  static_assert(inspect::Kind{KINECUE_KIND_EFFECT} == inspect::Kind::effect &&
                inspect::Kind{KINECUE_KIND_PROPERTY} == inspect::Kind::property);
  CLibrary* found = libraries.find(library);
  if (found == nullptr || !found->loaded || kind > KINECUE_KIND_PROPERTY) return 0;
  return give_list(inspect::definitions(*found->loaded.library, static_cast<inspect::Kind>(kind)), names, capacity,
                   [&](const inspect::Definition& definition) { return found->keep(definition.name); });
}

bool kinecue_library_cell(kinecue_library library, const char* effect, const char* column, size_t item,
                          kinecue_cell* cell) {
  CLibrary* found = libraries.find(library);
  if (found == nullptr || !found->loaded) return false;
  const std::optional<EffectRow> row = found->loaded.library->effect(effect);
  if (!row) return false;
  std::optional<kinecue_cell> own = read_cell(*found, row->list(text_of(column)), item);
  if (!own && item == 0) own = read_cell(*found, *row, text_of(column));
  return own && give_struct(*own, cell);
}
