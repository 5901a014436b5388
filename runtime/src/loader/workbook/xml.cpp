// pugixml can only build a whole tree, which takes several times the size of its text. So this file finds where the
// wanted elements start and end, and has pugixml parse them in batches.
#include "loader/workbook/xml.hpp"

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <vector>

#include "loader/read/text.hpp"
#include "loader/workbook/fault.hpp"
#include "loader/workbook/xml_text.hpp"

namespace kinecue::detail::xlsx {
namespace {

/// Small enough for a batch's tree to stay in the processor's cache.
constexpr std::size_t batch_size = std::size_t{32} << 10U;
/// An element is parsed whole, so this bounds the size of a tree.
constexpr std::size_t largest_element = std::size_t{8} << 20U;
constexpr std::size_t deepest_element = 128;

[[noreturn]] void refuse_xml(const Part& part, std::string_view cause) {
  refuse_as_damaged(excerpt(part.name) + " has bad XML (" + lower_case(cause) + ")");
}

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

struct Tag {
  enum class Kind : std::uint8_t { start, end, empty };

  Kind kind = Kind::start;
  /// The offsets of its `<`, and past its `>`.
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Finds the tags of a part that has no NUL, passing over text, comments, CDATA and processing instructions.
class TagScanner {
 public:
  explicit TagScanner(const Part& part) : part_(part), text_(part.bytes) {}

  std::optional<Tag> next() {
    const char* const text = part_.bytes.c_str();
    for (;;) {
      while (text[at_] != '<' && text[at_] != '\0') ++at_;
      if (text[at_] == '\0') return std::nullopt;
      if (text[at_ + 1] != '!' && text[at_ + 1] != '?') break;
      pass_other_markup();
    }
    const std::size_t begin = at_;
    std::size_t close = begin + 1;
    for (; text[close] != '>'; ++close) {
      if (text[close] == '"' || text[close] == '\'') {
        const char mark = text[close++];
        while (text[close] != mark && text[close] != '\0') ++close;
      }
      if (text[close] == '\0' || text[close] == '<') refuse_xml(part_, "a tag is not closed");
    }
    at_ = close + 1;
    if (text[begin + 1] == '/') return Tag{Tag::Kind::end, begin, at_};
    return Tag{text[close - 1] == '/' ? Tag::Kind::empty : Tag::Kind::start, begin, at_};
  }

  /// Goes on to the end of the element that this tag, the last one found, starts.
  std::size_t pass_element(const Tag& first) {
    for (std::size_t depth = first.kind == Tag::Kind::start ? 1 : 0; depth != 0;) {
      const std::optional<Tag> tag = next();
      if (!tag) refuse_xml(part_, "it ends too soon");
      if (tag->kind == Tag::Kind::start) ++depth;
      if (tag->kind == Tag::Kind::end) --depth;
    }
    return at_;
  }

  std::string_view name_of(const Tag& tag) const {
    const std::size_t first = tag.begin + (tag.kind == Tag::Kind::end ? 2 : 1);
    return text_.substr(first, skip_to(text_, first, " />\t\r\n") - first);
  }

 private:
  void pass_other_markup() {
    if (pass_between("<?", "?>") || pass_between("<!--", "-->") || pass_between("<![CDATA[", "]]>")) return;
    refuse_xml(part_, "a workbook may not declare a document type");
  }

  bool pass_between(std::string_view open, std::string_view close) {
    if (!text_.substr(at_).starts_with(open)) return false;
    const std::size_t found = text_.find(close, at_ + open.size());
    if (found == text_.npos) refuse_xml(part_, "it ends too soon");
    at_ = found + close.size();
    return true;
  }

  const Part& part_;
  std::string_view text_;
  std::size_t at_ = 0;
};

/// Wanted elements of one kind that follow each other, and have not been visited yet.
class Batch {
 public:
  explicit Batch(Part& part) : part_(part) {}

  void add(const Wanted& wanted, std::size_t begin, std::size_t end) {
    if (end - begin > largest_element) {
      refuse_as_too_large("one " + excerpt(wanted.name) + " of " + excerpt(part_.name) +
                          " is larger than the limit of 8 MiB");
    }
    if (&wanted != wanted_ || end - begin_ > batch_size) {
      visit();
      wanted_ = &wanted;
      begin_ = begin;
    }
    end_ = end;
  }

  /// Parsing overwrites the batch's text, which the scanner has left behind by then.
  void visit() {
    if (wanted_ == nullptr) return;
    constexpr unsigned options = pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata;
    const pugi::xml_parse_result result =
        tree_.load_buffer_inplace(part_.bytes.data() + begin_, end_ - begin_, options, pugi::encoding_utf8);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) refuse_xml(part_, result.description());
    for (pugi::xml_node node = tree_.first_child(); node; node = node.next_sibling()) {
      if (node.type() == pugi::node_element) wanted_->visit(node);
    }
    wanted_ = nullptr;
  }

 private:
  Part& part_;
  pugi::xml_document tree_;
  const Wanted* wanted_ = nullptr;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

const Wanted* find_wanted(std::initializer_list<Wanted> wanted, std::string_view parent, std::string_view name) {
  for (const Wanted& each : wanted) {
    if (each.name == without_prefix(name) && each.parent == without_prefix(parent)) return &each;
  }
  return nullptr;
}

}  // namespace

std::string read_elements(Part part, std::initializer_list<Wanted> wanted) {
  normalise_xml_text(part);
  TagScanner scanner(part);
  Batch batch(part);
  std::optional<std::string_view> root;
  std::vector<std::string_view> open;
  while (const std::optional<Tag> tag = scanner.next()) {
    const std::string_view name = scanner.name_of(*tag);
    if (tag->kind == Tag::Kind::end) {
      if (open.empty() || open.back() != name) refuse_xml(part, "start-end tags mismatch");
      open.pop_back();
    } else if (open.empty()) {
      if (root) refuse_xml(part, "it has a second root");
      root = name;
    } else if (const Wanted* const found = find_wanted(wanted, open.back(), name)) {
      batch.add(*found, tag->begin, scanner.pass_element(*tag));
      continue;
    }
    batch.visit();
    if (tag->kind == Tag::Kind::start) open.push_back(name);
    if (open.size() > deepest_element) refuse_xml(part, "it is nested too deeply");
  }
  if (!root || !open.empty()) refuse_xml(part, "it ends too soon");
  return std::string(without_prefix(*root));
}

std::string_view local_name(const char* name) {
  const char* end = name;
  for (; *end != '\0'; ++end) {
    if (*end == ':') name = end + 1;
  }
  return {name, static_cast<std::size_t>(end - name)};
}

std::string_view attribute_of(pugi::xml_node element, std::string_view name) {
  for (pugi::xml_attribute each = element.first_attribute(); each; each = each.next_attribute()) {
    // `xmlns:r` declares a prefix, and is no attribute named `r`.
    if (local_name(each.name()) == name && !std::string_view(each.name()).starts_with("xmlns:")) return each.value();
  }
  return {};
}

void append_content(pugi::xml_node element, std::string& text) {
  for (pugi::xml_node piece = element.first_child(); piece; piece = piece.next_sibling()) text += piece.value();
}

}  // namespace kinecue::detail::xlsx
