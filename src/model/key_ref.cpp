#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "base/translation.hpp"
#include "model/materials.hpp"
#include "model/schema.hpp"

namespace carom {
namespace {

std::string joined(const std::string& head, std::string_view tail) {
    return head.empty() ? std::string(tail) : fmt::format("{}.{}", head, tail);
}

std::string unknown_key(const Section& section, std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(section.keys.size());
    for (const Key& key : section.keys) names.push_back(key.name);
    for (const Section& other : sections()) {
        if (section.name.empty() && !other.name.empty()) names.push_back(other.name);
    }
    const auto with = [&](std::string_view remedy) {
        return fmt::format("unknown key {}; {}", in_quotes(name), remedy);
    };
    // It is a slip in typing, or else the key of another section, or else a mystery.
    const std::string advice = suggestion(name, names);
    if (advice.ends_with('?')) return with(advice);
    for (const Section& other : sections()) {
        if (std::ranges::find(other.keys, name, &Key::name) == other.keys.end()) continue;
        return with(other.name.empty() ? "it belongs at the top, before any table"
                                       : fmt::format("did you mean \"{}.{}\"?", other.name, name));
    }
    return with(advice);
}

std::string range_text(Range range) {
    if (range.least == least_magnitude) {
        return tr("above 0 (from {:g} to {:g})", range.least, range.greatest);
    }
    if (range.least == 0 && range.greatest == greatest_magnitude)
        return tr("0 or more (up to 1e+50)");
    return tr("from {:.10g} to {:.10g}", range.least, range.greatest);
}

std::size_t entry_named(std::string_view name, const Section& list, const Scene& scene,
                        std::string_view path) {
    for (std::size_t entry = 0; entry < list.entries(scene); ++entry) {
        if (KeyRef(list, entry, "name").get(scene) == Value{std::string(name)}) return entry;
    }
    throw KeyError(std::string(path),
                   fmt::format("no {} is named {}; give a name that one has, or count from 0",
                               list.name, in_quotes(name)));
}

/// Removes the part before the first dot, and returns it.
std::string_view take_part(std::string_view& path) {
    const std::string_view part = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(path.size(), part.size() + 1));
    return part;
}

}  // namespace

std::string Section::path(std::size_t entry) const {
    return is_list ? fmt::format("{}.{}", name, entry) : std::string(name);
}

const Section* find_section(std::string_view name) {
    const auto all = sections();
    const auto found = std::ranges::find(all, name, &Section::name);
    return found == all.end() ? nullptr : &*found;
}

KeyRef::KeyRef(const Section& section, std::size_t entry, std::string_view name)
    : section_(&section), entry_(entry) {
    const auto found = std::ranges::find(section.keys, name, &Key::name);
    if (found == section.keys.end()) {
        throw KeyError(joined(section.path(entry), name), unknown_key(section, name));
    }
    key_ = &*found;
}

KeyRef KeyRef::at(std::string_view path, const Scene& scene) {
    std::string_view rest = path;
    const std::string_view head = take_part(rest);
    const Section* section = head.empty() ? nullptr : find_section(head);
    if (!section) {
        const KeyRef top(sections().front(), 0, head);
        if (rest.empty()) return top;
        throw KeyError(std::string(head), fmt::format("{} has no keys inside it", head));
    }
    if (rest.empty()) {
        throw KeyError(std::string(head), fmt::format("{0} is a table; name one of its keys, such "
                                                      "as {0}.{1}",
                                                      head, section->keys.front().name));
    }
    std::size_t entry = 0;
    if (section->is_list && rest.find('.') != std::string_view::npos) {
        const std::string_view index = take_part(rest);
        const auto [end, error] = std::from_chars(index.data(), index.data() + index.size(), entry);
        const bool is_number = error == std::errc{} && end == index.data() + index.size();
        if (!is_number && head == "material") {
            entry = material_number(scene.materials, std::string(index), std::string(path)) - 1;
        } else if (!is_number && std::ranges::count(section->keys, "name", &Key::name) > 0) {
            entry = entry_named(index, *section, scene, path);
        } else if (!is_number) {
            throw KeyError(std::string(path),
                           fmt::format("{} is not an index; count from 0, as in {}.0.{}",
                                       in_quotes(index), head, section->keys.front().name));
        }
    }
    return {*section, entry, rest};
}

std::string KeyRef::path() const {
    return joined(section_->path(entry_), key_->name);
}

Value KeyRef::default_value() const {
    Scene fresh;
    if (section_->append) section_->append(fresh);
    return key_->get(fresh, 0);
}

void KeyRef::check_range(const Value& value) const {
    for (const double number : value.numbers()) {
        if (key_->traits.range.holds(number)) continue;
        throw KeyError(path(),
                       tr("{} must be {}, not {}", path(), range_text(key_->traits.range), number));
    }
}

KeyError KeyRef::conflict() const {
    return {path(), fmt::format("{} has both {} and {}; keep one of them", section_->path(entry_),
                                key_->name, key_->traits.alternative)};
}

void KeyRef::set(Scene& scene, const Value& value) const {
    const std::size_t entries = section_->entries(scene);
    if (entry_ > entries) {
        throw KeyError(path(), fmt::format("there is no {}; the next one to add is {}",
                                           section_->path(entry_), section_->path(entries)));
    }
    check_range(value);
    if (entry_ == entries) section_->append(scene);
    const bool abbreviated = key_->traits.spelled_out && !value.empty() && !value.as<Value::List>();
    if (abbreviated || !key_->set(scene, entry_, value)) {
        throw KeyError(path(),
                       fmt::format("{} must be {}, not {:.80}", path(), key_->shape, value.text()));
    }
    if (!key_->traits.alternative.empty() && !value.empty()) {
        KeyRef(*section_, entry_, key_->traits.alternative).key_->set(scene, entry_, {});
    }
}

}  // namespace carom
