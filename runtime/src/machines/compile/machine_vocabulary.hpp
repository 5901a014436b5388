// The names that a machine's expressions may use.
#pragma once

#include <span>
#include <string_view>

#include "defs/machine.hpp"
#include "defs/scope.hpp"
#include "expressions/vocabulary.hpp"
#include "machines/compile/chart.hpp"

namespace kinecue::detail::machines {

/// The part that is the same for every machine: its functions, `event.NAME`, and its hints.
class MachineSyntax : public expressions::Vocabulary {
 public:
  expressions::Term chance() const final { return {number_of(TermKind::random)}; }
  std::string_view describe_member(std::string_view object) const final;
  std::span<const expressions::HostFunction> functions() const final;
  std::string_view hint_for_symbol(std::string_view symbol) const final;

 protected:
  ~MachineSyntax() = default;
};

/// Resolves the names of one machine, and adds to its chart's `term_names` and `readings`.
class MachineVocabulary final : public MachineSyntax {
 public:
  struct Scopes {
    const Scope& states;
    const Scope& variables;
    /// By their index in the chart.
    const Scope& roles;
    const Scope& host_guards;
    const PropertyTable& properties;
    const Scope& property_names;
    /// Some file could not be read, and an unknown name may be defined there.
    bool incomplete;
  };

  MachineVocabulary(const Scopes& scopes, Chart& chart) : scopes_(scopes), chart_(chart) {}

  /// Set while the options of a `spawn` that has a `count` are compiled.
  bool is_in_burst = false;

  expressions::Meaning resolve_name(expressions::Excerpt name) override;
  bool defines(std::string_view name) const override;
  expressions::Meaning resolve_member(expressions::Excerpt object, expressions::Excerpt member) override;
  expressions::Meaning resolve_call(const expressions::HostFunction& function, expressions::Excerpt argument) override;

 private:
  bool is_counter(std::string_view name) const { return is_in_burst && (name == "index" || name == "count"); }
  std::string hint_for_object(std::string_view object, std::string_view member) const;
  expressions::Term add_named_term(TermKind kind, std::string_view name);

  Scopes scopes_;
  Chart& chart_;
  /// Where the last name of a state with `use` that stood for a variable ended, within its expression.
  const char* end_of_copy_name_ = nullptr;
};

expressions::Type type_of(const VariableDef& variable);

}  // namespace kinecue::detail::machines
