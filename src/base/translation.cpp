#include "base/translation.hpp"

#include <atomic>

namespace carom {
namespace {

std::atomic<const Catalog*> chosen_catalog;

}  // namespace

void use_catalog(const Catalog* catalog) {
    chosen_catalog = catalog;
}

const char* tr_as(const char* context, const char* english) {
    const Catalog* catalog = chosen_catalog;
    // The empty text is the key of a catalog's header.
    const char* found = catalog && *english != 0 ? catalog->find(context, english) : nullptr;
    return found ? found : english;
}

const char* tr(const char* english) {
    return tr_as(nullptr, english);
}

std::string tr(std::string_view english) {
    return tr(std::string(english).c_str());
}

std::string tr_scene(std::string_view text) {
    return tr_as("scene", std::string(text).c_str());
}

std::string localized(std::string digits) {
    if (const std::size_t point = digits.find('.'); point != std::string::npos)
        digits.replace(point, 1, tr_as("decimal mark", "."));
    return digits;
}

namespace translation {

std::string filled(const char* translated, const char* english, fmt::format_args arguments) try {
    return fmt::vformat(translated, arguments);
} catch (const fmt::format_error&) {
    return fmt::vformat(english, arguments);
}

const char* plural(const char* one, const char* many, std::int64_t count) {
    const Catalog* catalog = chosen_catalog;
    if (const char* found = catalog ? catalog->find_plural(one, count) : nullptr) return found;
    return count == 1 ? one : many;
}

}  // namespace translation
}  // namespace carom
