#include "cli/names/language.hpp"

#include <cstddef>
#include <unordered_set>

namespace kinecue::cli {
namespace {

// A word that joins or leaves one of these lists renames a constant in some game's code.

/// Up to C++26, with GNU's.
constexpr std::string_view cpp_keywords =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t class "
    "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue contract_assert "
    "decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if "
    "inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
    "register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch "
    "template this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using "
    "virtual void volatile wchar_t while xor xor_eq ";

/// Those of compilers, C, POSIX, Windows and Qt. Constants are in lower case, so no macro with a capital is here. Nor
/// is one with arguments, such as `min` or `assert`, which expands only before a bracket.
constexpr std::string_view cpp_macros =
    "i386 linux mips powerpc sparc sun unix "
    "complex errno imaginary math_errhandling noreturn stderr stdin stdout "
    "d_fileno environ h_addr h_errno s6_addr s6_addr16 s6_addr32 sa_handler sa_sigaction si_addr si_addr_lsb si_arch "
    "si_band si_call_addr si_fd si_int si_lower si_overrun si_pid si_pkey si_ptr si_status si_stime si_syscall "
    "si_timerid si_uid si_upper si_utime si_value sigev_notify_attributes sigev_notify_function st_atime st_ctime "
    "st_mtime "
    "abnormal_termination cdecl exception_code exception_info far hyper interface near pascal s_addr s_host s_imp "
    "s_impno s_lh s_net small sys_errlist sys_nerr "
    "emit foreach forever signals slots ";

/// <windows.h> defines each of these with numbers after it, as in `rad1` and `ico2`.
constexpr std::string_view numbered_macros = "chx cmb ctl edt frm grp ico lst psh rad rct scr stc ";

constexpr std::string_view csharp_keywords =
    "abstract as base bool break byte case catch char checked class const continue decimal default delegate do double "
    "else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface internal "
    "is lock long namespace new null object operator out override params private protected public readonly ref return "
    "sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint ulong unchecked "
    "unsafe ushort using virtual void volatile while ";

constexpr std::string_view csharp_object_members =
    "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString ";

/// With those that only a module refuses.
constexpr std::string_view typescript_keywords =
    "arguments await break case catch class const continue debugger default delete do else enum eval export extends "
    "false finally for function if implements import in instanceof interface let new null package private protected "
    "public return static super switch this throw true try typeof var void while with yield ";

/// Each word of the list ends in a space.
template <const std::string_view& list>
bool is_in(std::string_view word) {
  static const std::unordered_set<std::string_view> words = [] {
    std::unordered_set<std::string_view> split;
    for (std::string_view rest = list; !rest.empty(); rest.remove_prefix(rest.find(' ') + 1)) {
      split.insert(rest.substr(0, rest.find(' ')));
    }
    return split;
  }();
  return words.contains(word);
}

bool is_numbered_macro(std::string_view word) {
  const std::size_t letters = word.find_last_not_of("0123456789") + 1;
  const std::size_t digits = word.size() - letters;
  return (digits == 1 || digits == 2) && is_in<numbered_macros>(word.substr(0, letters));
}

}  // namespace

bool is_keyword(std::string_view word, Language language) {
  if (language == Language::csharp) return is_in<csharp_keywords>(word);
  if (language == Language::typescript) return is_in<typescript_keywords>(word);
  return is_in<cpp_keywords>(word) || is_in<cpp_macros>(word) || is_numbered_macro(word);
}

// No keyword of C# has a capital, and the key of a TypeScript object may be any word.
bool is_reserved_member(std::string_view identifier, Language language) {
  if (language == Language::csharp) return is_in<csharp_object_members>(identifier);
  return language == Language::cpp && is_keyword(identifier, language);
}

}  // namespace kinecue::cli
