#pragma once

#include <array>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "carom/error.hpp"
#include "carom/scene.hpp"
#include "model/value.hpp"

// Each scene key is declared once, in schema.cpp. The parser, --set, the saver, validation and the
// viewer's widgets all work from that table.

namespace carom {

inline constexpr std::int64_t scene_format = 1;
inline constexpr std::int64_t most_spheres = 50'000'000;
/// Products of six such magnitudes still fit a double.
inline constexpr double least_magnitude = 1e-50;
inline constexpr double greatest_magnitude = 1e50;

/// What `view.color` may name, besides the columns of an import.
inline constexpr auto color_quantities =
    std::to_array<std::string_view>({"speed", "material", "radius", "mass", "spin", "height"});

/// An error that one key is to blame for, so that a loader can add its line, and a panel can show
/// it beside its widget.
class KeyError : public Error {
public:
    KeyError(std::string path, const std::string& message)
        : Error(message), path_(std::move(path)) {}
    [[nodiscard]] const std::string& path() const { return path_; }

private:
    std::string path_;
};

/// The bounds on each number in a value.
struct Range {
    double least = -greatest_magnitude;
    double greatest = greatest_magnitude;
    [[nodiscard]] bool holds(double number) const { return number >= least && number <= greatest; }
};

/// What changing a key does to a running scene.
enum class Effect { restarts, live };

struct KeyTraits {
    Range range;
    Effect effect = Effect::restarts;
    std::string_view alternative;  ///< The key that setting this one drops.
    bool required = false;
    bool terse = false;        ///< Not saved while it has its default.
    bool spelled_out = false;  ///< One number cannot stand for three.
};

struct Key {
    std::string_view name;
    std::string_view help;
    KeyTraits traits;
    std::string shape;
    std::function<Value(const Scene&, std::size_t entry)> get;
    /// Returns false, and changes nothing, for a value of the wrong shape.
    std::function<bool(Scene&, std::size_t entry, const Value&)> set;
};

/// A table of a scene file, or a list of tables. The top level is the section without a name.
struct Section {
    std::string_view name;
    bool is_list = false;
    std::size_t (*entries)(const Scene&) = nullptr;
    void (*append)(Scene&) = nullptr;
    std::vector<Key> keys;
    void (*erase)(Scene&, std::size_t entry) = nullptr;  ///< Of a list.
    bool holds_rules = false;                            ///< Whether it is a part of `Rules`.
    bool holds_view = false;  ///< Whether it only says how the scene is shown.

    /// "box", or "fill.1".
    [[nodiscard]] std::string path(std::size_t entry) const;
};

[[nodiscard]] std::span<const Section> sections();
[[nodiscard]] const Section* find_section(std::string_view name);

/// One key of one entry of a section.
class KeyRef {
public:
    /// Throws `KeyError`, with a suggestion, if the section has no such key.
    KeyRef(const Section& section, std::size_t entry, std::string_view name);
    /// Finds "seed", "box.size", "fill.1.radius" or "fill.count", which is "fill.0.count". The
    /// name of one of the scene's entries serves as its index too.
    [[nodiscard]] static KeyRef at(std::string_view path, const Scene& scene = {});

    [[nodiscard]] const Section& section() const { return *section_; }
    [[nodiscard]] const Key& key() const { return *key_; }
    [[nodiscard]] std::size_t entry() const { return entry_; }
    [[nodiscard]] std::string path() const;

    [[nodiscard]] Value get(const Scene& scene) const { return key_->get(scene, entry_); }
    [[nodiscard]] Value default_value() const;
    /// Drops the key's alternative, and appends the entry if it is the next. Throws `KeyError` for
    /// a value of the wrong shape or out of range.
    void set(Scene& scene, const Value& value) const;
    void check_range(const Value& value) const;
    /// The error for a key given together with its alternative.
    [[nodiscard]] KeyError conflict() const;

private:
    const Section* section_;
    const Key* key_ = nullptr;
    std::size_t entry_;
};

}  // namespace carom
