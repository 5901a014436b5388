#include "loader/read/csv_rows.hpp"

#include <string>

#include "loader/read/text.hpp"

namespace kinecue::detail {
namespace {

std::string undouble_quotes(std::string_view text) {
  std::string undoubled;
  for (std::size_t at = 0; at < text.size(); at += text[at] == '"' ? 2U : 1U) undoubled += text[at];
  return undoubled;
}

}  // namespace

std::optional<Fault> CsvRows::next() {
  // Where two exports were joined, the second still has its byte order mark.
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  while (text_from(text_, at_).starts_with(byte_order_mark)) at_ += byte_order_mark.size();
  cells_.clear();
  width_ = 0;
  do {
    skip_blanks();
    if (char_at(text_, at_) != '"') {
      read_unquoted_cell();
    } else if (std::optional<Fault> fault = read_quoted_cell()) {
      at_ = line_end(text_, fault->offset) + 1;
      return fault;
    }
  } while (char_at(text_, at_++) == separator_);
  return std::nullopt;
}

void CsvRows::read_unquoted_cell() {
  const std::size_t start = at_;
  while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\n') ++at_;
  add_cell(text_.substr(start, at_ - start), start);
}

std::optional<Fault> CsvRows::read_quoted_cell() {
  const std::size_t open = at_;
  std::size_t close = text_.find('"', open + 1);
  const std::size_t first_quote = close;
  while (close != text_.npos && char_at(text_, close + 1) == '"') close = text_.find('"', close + 2);
  if (close != text_.npos) {
    at_ = close + 1;
    skip_blanks();
  }
  if (close == text_.npos || (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\n')) {
    return Fault{open,
                 close > line_end(text_, open) ? "this cell's quote is never closed"
                                               : "this cell has more text after its closing quote",
                 "put the whole cell in quotes, and write a quote inside it as \"\""};
  }
  const std::string_view inside = text_.substr(open + 1, close - open - 1);
  add_cell(close == first_quote ? inside : builder_->keep(undouble_quotes(inside)), open);
  return std::nullopt;
}

void CsvRows::add_cell(std::string_view text, std::size_t offset) {
  const Commas commas = separator_ == ',' ? Commas::separate : Commas::likely_decimal;
  const Node value(Node::Kind::text, trim_cell(text), builder_->place(offset), Node::Style::cell, commas);
  if (!value.text().empty()) cells_.push_back({value, width_});
  ++width_;
}

void CsvRows::skip_blanks() {
  while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\t') && text_[at_] != separator_) ++at_;
}

}  // namespace kinecue::detail
