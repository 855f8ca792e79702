#pragma once

#include <fmt/format.h>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/text.hpp"

// Marks the texts that the window shows, and gives them in its language. scripts/translations
// finds the marks. Until a catalog is chosen, which only the window does, all stays English.

namespace carom {

/// One language's translations. Its answers are null where it has none, and last as long as it
/// does.
class Catalog {
public:
    virtual ~Catalog() = default;
    [[nodiscard]] virtual const char* find(const char* context, const char* english) const = 0;
    [[nodiscard]] virtual const char* find_plural(const char* singular,
                                                  std::int64_t count) const = 0;
};

/// For all threads; null for English. The catalog must last until the program ends.
void use_catalog(const Catalog* catalog);

/// Marks a text in a table, for `tr` to translate when it is shown.
[[nodiscard]] constexpr const char* tr_later(const char* english) {
    return english;
}

[[nodiscard]] const char* tr(const char* english);
[[nodiscard]] std::string tr(std::string_view english);
/// For a word with several senses, which `context` tells apart.
[[nodiscard]] const char* tr_as(const char* context, const char* english);
/// A title, a name or the word of a choice. Only those of presets and keys have translations.
[[nodiscard]] std::string tr_scene(std::string_view text);

/// Digits as `fmt` writes them, with the language's decimal mark.
[[nodiscard]] std::string localized(std::string digits);

namespace translation {

/// Is formatted as a double is, but with the language's decimal mark.
struct Decimal {
    double value;
};

template <class T>
decltype(auto) as_argument(const T& value) {
    if constexpr (std::floating_point<T>) {
        return Decimal{value};
    } else {
        return value;
    }
}

/// Takes the English if the placeholders of `translated` do not fit the arguments.
[[nodiscard]] std::string filled(const char* translated, const char* english,
                                 fmt::format_args arguments);

template <class... Args>
[[nodiscard]] std::string fill(const char* translated, const char* english, const Args&... args) {
    return filled(translated, english, fmt::make_format_args(args...));
}

[[nodiscard]] const char* plural(const char* one, const char* many, std::int64_t count);

}  // namespace translation

/// A whole sentence, with the placeholders of `fmt::format`.
template <class First, class... Rest>
[[nodiscard]] std::string tr(fmt::format_string<const First&, const Rest&...> english,
                             const First& first, const Rest&... rest) {
    const char* const text = fmt::string_view(english).data();
    return translation::fill(tr(text), text, translation::as_argument(first),
                             translation::as_argument(rest)...);
}

/// The form that suits `count`, which fills the first placeholder.
template <class... Rest>
[[nodiscard]] std::string trn(const char* one, const char* many, std::integral auto count,
                              const Rest&... rest) {
    const auto number = static_cast<std::int64_t>(count);
    return translation::fill(translation::plural(one, many, number), number == 1 ? one : many,
                             with_commas(number), translation::as_argument(rest)...);
}

}  // namespace carom

template <>
struct fmt::formatter<carom::translation::Decimal> {
    auto parse(format_parse_context& context) {
        auto end = context.begin();
        while (end != context.end() && *end != '}') ++end;
        pattern = "{:" + std::string(context.begin(), end) + '}';
        return end;
    }

    auto format(carom::translation::Decimal number, format_context& context) const {
        return fmt::format_to(context.out(), "{}",
                              carom::localized(fmt::format(fmt::runtime(pattern), number.value)));
    }

    std::string pattern;
};
