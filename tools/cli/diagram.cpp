// Nodes are called s1, s2 and so on, so the user's text appears only in labels, where it is escaped.
#include "cli/diagram.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <map>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "cli/text.hpp"

namespace kinecue::cli {
namespace {

using Data = inspect::Node;

std::string describe_delay(const Data& delay) {
  if (delay.type == Data::Type::text) return delay.text;
  std::array<char, 32> digits{};
  char* end =
      std::to_chars(digits.data(), digits.data() + digits.size(), delay.number, std::chars_format::general, 9).ptr;
  return std::string(digits.data(), end) + "s";
}

/// An action's first key says what it does. Its value is a name, a condition, or a map of the variables that it sets.
std::string describe_action(const Data& action) {
  const Data& head = action.children.front();
  return head.key + ' ' + head.text + join(head.children, &Data::key) + (head.key == "if" ? " ..." : "") +
         (action["target"] ? " on " + action["target"].text : "") + (action["to"] ? " to " + action["to"].text : "");
}

std::string describe_row(const Data& row) {
  std::string label = join(row["event"].children, &Data::text);
  const auto add = [&](const std::string& part) { label += (label.empty() ? "" : " ") + part; };
  if (row["after"]) add("after " + describe_delay(row["after"]));
  if (row["if"]) add("if " + row["if"].text);
  if (row["cooldown"]) add("cooldown " + describe_delay(row["cooldown"]));
  if (row["do"]) add("/ " + join(row["do"].children, describe_action));
  if (!row["to"]) add("(stays)");
  if (row["reenter"]) add("(reenter)");
  return label;
}

bool has_type(const Data& state, std::string_view type) { return state["type"].text == type; }
bool is_history(const Data& state) { return has_type(state, "history") || has_type(state, "deep_history"); }

/// What both formats draw. Node 0 is the machine; as the end of an arrow it stands for `any`.
struct Diagram {
  struct Node {
    const Data* state;
    std::vector<std::size_t> children;
    /// Its descendants are the nodes up to this one.
    std::size_t end;
  };
  struct Arrow {
    std::size_t from;
    std::size_t to;
    std::string label;
    /// It is no move: a row without `to`, or the default of a history state.
    bool is_faint;
  };

  explicit Diagram(const Data& machine) {
    add_node(machine);
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      for (const Data& to : (*nodes[node].state)["default"].children)
        arrows.push_back({node, find(to), "default", true});
    }
    for (const Data& row : machine["transitions"].children) {
      const std::string label = describe_row(row);
      for (const Data& from : row["from"].children) {
        // A copy's `any` stands for the state that has the `use`.
        const std::size_t source = find(from.text == "any" && row["copied_into"] ? row["copied_into"] : from);
        if (!row["to"]) arrows.push_back({source, source, label, true});
        for (const Data& to : row["to"].children) arrows.push_back({source, find(to), label, false});
      }
    }
  }

  std::size_t add_node(const Data& state) {
    const std::size_t node = nodes.size();
    nodes.push_back({&state, {}, 0});
    ids[node == 0 ? "any" : std::string_view(state.key)] = node;
    for (const Data& child : state["states"].children) {
      const std::size_t added = add_node(child);
      nodes[node].children.push_back(added);
    }
    nodes[node].end = nodes.size();
    return node;
  }

  std::size_t find(const Data& state) const { return ids.at(state.text); }
  bool has_any() const {
    return std::ranges::any_of(arrows, [](const Arrow& arrow) { return arrow.from == 0; });
  }
  /// Whether `inner` is that node or lies in it.
  bool holds(std::size_t node, std::size_t inner) const { return inner >= node && inner < nodes[node].end; }
  bool is_parallel(std::size_t node) const { return has_type(*nodes[node].state, "parallel"); }

  std::string title(std::size_t node) const {
    const Data& state = *nodes[node].state;
    if (!is_history(state)) return state.key;
    return state.key + (has_type(state, "history") ? " (history)" : " (deep history)");
  }

  std::vector<std::size_t> default_entries(std::size_t node) const {
    std::vector<std::size_t> entries;
    for (const Data& initial : (*nodes[node].state)["initial"].children) entries.push_back(find(initial));
    for (const std::size_t child : nodes[node].children) {
      if (entries.empty() && !is_parallel(node) && !is_history(*nodes[child].state)) entries.push_back(child);
    }
    return entries;
  }

  std::vector<Node> nodes;
  std::vector<Arrow> arrows;
  std::unordered_map<std::string_view, std::size_t> ids;
};

std::string id_of(std::size_t node) { return "s" + std::to_string(node); }

bool is_control(char letter) { return static_cast<unsigned char>(letter) < 0x20 || letter == 0x7f; }

bool is_letter_or_digit(char letter) {
  return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         static_cast<unsigned char>(letter) >= 0x80;
}

class Lines {
 public:
  void add(const std::string& line) { text_.append(2 * depth_, ' ').append(line) += '\n'; }
  void open(const std::string& line) {
    add(line);
    ++depth_;
  }
  void close() {
    --depth_;
    add("}");
  }
  const std::string& text() const { return text_; }

 private:
  std::string text_;
  std::size_t depth_ = 0;
};

/// Mermaid reads labels as Markdown and HTML, so all but harmless characters become entity codes. An underscore is
/// harmless inside a word. At the start, `-` and `1.` would make a list.
std::string escape_mermaid(std::string_view text) {
  std::string escaped;
  const std::size_t first_mark = text.find_first_not_of("0123456789");
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = is_control(text[at]) ? ' ' : text[at];
    const bool is_inside =
        at > 0 && at + 1 < text.size() && is_letter_or_digit(text[at - 1]) && is_letter_or_digit(text[at + 1]);
    const bool starts_list = at == first_mark && letter == (at == 0 ? '-' : '.');
    const bool is_plain_mark = std::string_view(" .,()=+-/!'").find(letter) != std::string_view::npos && !starts_list;
    if (is_letter_or_digit(letter) || is_plain_mark || (letter == '_' && is_inside)) {
      escaped += letter;
    } else {
      escaped += "#" + std::to_string(static_cast<int>(letter)) + ";";
    }
  }
  return escaped;
}

void add_mermaid_state(const Diagram& diagram, std::size_t node, const std::string& id, Lines& lines);

void add_mermaid_children(const Diagram& diagram, std::size_t parent, Lines& lines) {
  const std::vector<std::size_t>& children = diagram.nodes[parent].children;
  for (const std::size_t child : children) {
    if (diagram.is_parallel(parent) && child != children.front()) lines.add("--");
    add_mermaid_state(diagram, child, id_of(child), lines);
    if (has_type(*diagram.nodes[child].state, "final")) lines.add(id_of(child) + " --> [*]");
  }
  // Mermaid moves a state into the last block that mentions it, so an arrow from here can only lead to a child.
  for (const std::size_t entry :
       diagram.is_parallel(parent) ? std::vector<std::size_t>() : diagram.default_entries(parent)) {
    const std::size_t child = *std::prev(std::ranges::upper_bound(children, entry));
    lines.add("[*] --> " + id_of(child) + (child == entry ? "" : " : " + escape_mermaid(diagram.title(entry))));
  }
}

void add_mermaid_state(const Diagram& diagram, std::size_t node, const std::string& id, Lines& lines) {
  const std::string declaration = "state \"" + escape_mermaid(diagram.title(node)) + "\" as " + id;
  if (diagram.nodes[node].children.empty()) return lines.add(declaration);
  lines.open(declaration + " {");
  add_mermaid_children(diagram, node, lines);
  lines.close();
}

// Mermaid draws only the last of a state's loops, and may lay arrows with the same ends on top of each other. So those
// become one arrow, with a line for each row. It draws no line between a state and one inside it, and hides the label
// behind the inner state. So such a row joins the loop of the state that it leaves, and says where it goes.
void add_mermaid_arrows(const Diagram& diagram, Lines& lines) {
  using Ends = std::pair<std::size_t, std::size_t>;
  std::vector<Ends> in_order;
  std::map<Ends, std::vector<std::string>> labels;
  for (const Diagram::Arrow& arrow : diagram.arrows) {
    const bool is_nested = arrow.from != 0 && arrow.from != arrow.to &&
                           (diagram.holds(arrow.from, arrow.to) || diagram.holds(arrow.to, arrow.from));
    const Ends ends(arrow.from, is_nested ? arrow.from : arrow.to);
    if (!labels.contains(ends)) in_order.push_back(ends);
    std::string& label = labels[ends].emplace_back(arrow.label);
    if (is_nested) label += (label.empty() ? "(to " : " (to ") + diagram.title(arrow.to) + ")";
  }
  for (const Ends& ends : in_order) {
    const std::vector<std::string>& rows = labels[ends];
    const auto line_of = [&](const std::string& row) {
      return row.empty() && rows.size() > 1 ? "(always)" : escape_mermaid(row);
    };
    const std::string label = join(rows, line_of, "<br>");
    lines.add(id_of(ends.first) + " --> " + id_of(ends.second) + (label.empty() ? "" : " : " + label));
  }
}

std::string quote_dot(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += is_control(letter) ? ' ' : letter;
    if (letter == '&') quoted += "amp;";
  }
  return quoted + '"';
}

// A cluster cannot be the end of an arrow, so each has a point inside it that is: the one its default entry starts at.
class DotWriter {
 public:
  explicit DotWriter(const Diagram& diagram) : diagram_(diagram) {}

  std::string write() {
    lines_.open("digraph " + quote_dot(diagram_.title(0)) + " {");
    lines_.add("compound=true;");
    lines_.add("node [shape=box, style=rounded];");
    if (diagram_.has_any()) lines_.add("s0 [label=\"any\", shape=plaintext];");
    add_children(0, "start");
    for (std::size_t node = 0; node < diagram_.nodes.size(); ++node) {
      for (const std::size_t entry : diagram_.default_entries(node)) {
        lines_.add((node == 0 ? "start" : id_of(node)) + " -> " + id_of(entry) + " [" + clip("lhead", entry, node) +
                   "arrowhead=vee];");
      }
    }
    for (const Diagram::Arrow& arrow : diagram_.arrows) {
      lines_.add(id_of(arrow.from) + " -> " + id_of(arrow.to) + " [" + clip("ltail", arrow.from, arrow.to) +
                 clip("lhead", arrow.to, arrow.from) + (arrow.is_faint ? "style=dashed, " : "") +
                 "label=" + quote_dot(arrow.label) + "];");
    }
    lines_.close();
    return lines_.text();
  }

 private:
  /// Ends an arrow at the border of a cluster, which Graphviz can do only if the other end lies outside it.
  std::string clip(const std::string& attribute, std::size_t node, std::size_t other) const {
    return diagram_.nodes[node].children.empty() || diagram_.holds(node, other)
               ? ""
               : attribute + "=cluster_" + id_of(node) + ", ";
  }

  void add_children(std::size_t parent, const std::string& point) {
    lines_.add(point + (diagram_.default_entries(parent).empty() ? " [shape=point, style=invis];" : " [shape=point];"));
    for (const std::size_t child : diagram_.nodes[parent].children) add_state(child, diagram_.is_parallel(parent));
  }

  void add_state(std::size_t node, bool is_region) {
    const Data& state = *diagram_.nodes[node].state;
    const std::string label = "label=" + quote_dot(diagram_.title(node));
    const std::string style = is_region && !is_history(state) ? "style=\"rounded,dashed\"" : "style=rounded";
    if (diagram_.nodes[node].children.empty()) {
      return lines_.add(id_of(node) + " [" + label + ", " + style + (is_history(state) ? ", shape=ellipse" : "") +
                        (has_type(state, "final") ? ", peripheries=2" : "") + "];");
    }
    lines_.open("subgraph cluster_" + id_of(node) + " {");
    lines_.add(label + ";");
    lines_.add(style + ";");
    add_children(node, id_of(node));
    lines_.close();
  }

  const Diagram& diagram_;
  Lines lines_;
};

}  // namespace

std::string to_mermaid(const Data& machine) {
  const Diagram diagram(machine);
  Lines lines;
  lines.open("stateDiagram-v2");
  if (diagram.has_any()) lines.add("state \"any\" as s0");
  // Regions can be drawn only inside a state.
  if (diagram.is_parallel(0)) {
    add_mermaid_state(diagram, 0, "machine", lines);
  } else {
    add_mermaid_children(diagram, 0, lines);
  }
  add_mermaid_arrows(diagram, lines);
  return lines.text();
}

std::string to_dot(const Data& machine) {
  const Diagram diagram(machine);
  return DotWriter(diagram).write();
}

}  // namespace kinecue::cli
