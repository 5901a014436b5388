#include "machines/compile/expression_references.hpp"

#include <utility>

#include "expressions/compiler.hpp"
#include "machines/compile/machine_vocabulary.hpp"

namespace kinecue::detail::machines {
namespace {

using expressions::Excerpt;
using expressions::Meaning;

/// Accepts every name, and lists it.
class ReferenceRecorder final : public MachineSyntax {
 public:
  std::vector<ExpressionReference> references;

  Meaning resolve_name(Excerpt name) override {
    return record(ExpressionReference::Kind::variable_or_host_guard, name);
  }
  bool defines(std::string_view /*name*/) const override { return true; }
  Meaning resolve_member(Excerpt object, Excerpt member) override {
    if (object.text == "event") return record(ExpressionReference::Kind::event_number, member);
    record(ExpressionReference::Kind::role, object);
    return record(ExpressionReference::Kind::property, member);
  }
  Meaning resolve_call(const expressions::HostFunction& function, Excerpt argument) override {
    const bool takes_role = function.term_kind == number_of(TermKind::is_alive);
    return record(takes_role ? ExpressionReference::Kind::role : ExpressionReference::Kind::state, argument);
  }

 private:
  Meaning record(ExpressionReference::Kind kind, Excerpt name) {
    if (!name.text.empty()) references.push_back({kind, name.offset, name.end() - name.offset});
    return expressions::TypedTerm{{}, expressions::Type::unknown};
  }
};

}  // namespace

std::vector<ExpressionReference> list_references(std::string_view expression) {
  ReferenceRecorder recorder;
  expressions::resolve_all_names(expression, recorder);
  return std::move(recorder.references);
}

}  // namespace kinecue::detail::machines
