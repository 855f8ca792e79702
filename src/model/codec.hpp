#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include "base/text.hpp"
#include "carom/scene.hpp"
#include "model/value.hpp"

namespace carom {

/// Converts between a member of `Scene` and a `Value`. `decode` gives nothing for a value of the
/// wrong shape, and `shape` says what it expects.
template <class T>
struct Codec;

template <class T>
struct PlainCodec {
    static Value encode(const T& member) { return {member}; }
    static std::optional<T> decode(const Value& value) {
        if (const T* plain = value.as<T>()) return *plain;
        return std::nullopt;
    }
};

template <>
struct Codec<bool> : PlainCodec<bool> {
    static std::string shape() { return "true or false"; }
};

template <>
struct Codec<std::string> : PlainCodec<std::string> {
    static std::string shape() { return "text in quotes"; }
};

template <>
struct Codec<Value::Table> : PlainCodec<Value::Table> {
    static std::string shape() { return "a table of names, like {1 = \"rubber\"}"; }
};

template <>
struct Codec<Value::Amounts> {
    static std::string shape() { return "a table of numbers, like {1 = 0.5}"; }
    static Value encode(const Value::Amounts& amounts) {
        return amounts.empty() ? Value{} : Value{amounts};
    }
    static std::optional<Value::Amounts> decode(const Value& value) {
        if (value.empty() || value == Value{Value::Table{}}) return Value::Amounts{};
        return PlainCodec<Value::Amounts>::decode(value);
    }
};

template <>
struct Codec<std::filesystem::path> {
    static std::string shape() { return "a file name in quotes"; }
    static Value encode(const std::filesystem::path& path) { return {path.generic_string()}; }
    static std::optional<std::filesystem::path> decode(const Value& value) {
        const std::optional<std::string> name = Codec<std::string>::decode(value);
        return name == "" ? std::nullopt : name;
    }
};

template <>
struct Codec<double> : PlainCodec<double> {
    static std::string shape() { return "a number"; }
    static std::optional<double> decode(const Value& value) {
        if (const auto* whole = value.as<std::int64_t>()) return static_cast<double>(*whole);
        return PlainCodec::decode(value);
    }
};

template <std::signed_integral T>
struct Codec<T> {
    static std::string shape() { return "a whole number"; }
    static Value encode(T member) { return {std::int64_t{member}}; }
    static std::optional<T> decode(const Value& value) {
        std::optional<std::int64_t> whole = PlainCodec<std::int64_t>::decode(value);
        // TOML calls 1e6 a float, but people mean a million.
        const auto* real = value.as<double>();
        if (real && *real == std::floor(*real) && std::abs(*real) < 0x1p53) {
            whole = static_cast<std::int64_t>(*real);
        }
        if (!whole || static_cast<T>(*whole) != *whole) return std::nullopt;
        return static_cast<T>(*whole);
    }
};

template <class T, std::size_t Count>
struct Codec<std::array<T, Count>> {
    static std::string shape() {
        return "a list of " + std::to_string(Count) + ", each " + Codec<T>::shape();
    }
    static Value encode(const std::array<T, Count>& members) {
        Value::List list;
        for (const T& member : members) list.push_back(Codec<T>::encode(member));
        return {std::move(list)};
    }
    /// With `Repeats`, one item may stand for a list of equal ones.
    template <bool Repeats = false>
    static std::optional<std::array<T, Count>> decode(const Value& value) {
        const auto* list = value.as<Value::List>();
        if (list ? list->size() != Count : !Repeats) return std::nullopt;
        std::array<T, Count> members{};
        for (std::size_t i = 0; i < Count; ++i) {
            const std::optional<T> member = Codec<T>::decode(list ? (*list)[i] : value);
            if (!member) return std::nullopt;
            members[i] = *member;
        }
        return members;
    }
};

template <class T>
struct Codec<glm::vec<3, T>> {
    using Parts = Codec<std::array<T, 3>>;
    static std::string shape() { return Codec<T>::shape() + ", or a list of three"; }
    static Value encode(glm::vec<3, T> v) { return Parts::encode({v.x, v.y, v.z}); }
    static std::optional<glm::vec<3, T>> decode(const Value& value) {
        const auto parts = Parts::template decode<true>(value);
        if (!parts) return std::nullopt;
        return glm::vec<3, T>{(*parts)[0], (*parts)[1], (*parts)[2]};
    }
};

template <>
struct Codec<Quat> {
    using Parts = Codec<std::array<double, 4>>;
    static std::string shape() { return "four numbers, [w, x, y, z]"; }
    static Value encode(Quat q) { return Parts::encode({q.w, q.x, q.y, q.z}); }
    static std::optional<Quat> decode(const Value& value) {
        const auto parts = Parts::decode(value);
        if (!parts) return std::nullopt;
        return Quat{(*parts)[0], (*parts)[1], (*parts)[2], (*parts)[3]};
    }
};

template <>
struct Codec<RadiusRange> {
    using Parts = Codec<std::array<double, 2>>;
    static std::string shape() { return "a number, or [least, greatest]"; }
    static Value encode(RadiusRange range) {
        if (range.least == range.greatest) return {range.least};
        return Parts::encode({range.least, range.greatest});
    }
    static std::optional<RadiusRange> decode(const Value& value) {
        const auto parts = Parts::decode<true>(value);
        if (!parts) return std::nullopt;
        return RadiusRange{(*parts)[0], (*parts)[1]};
    }
};

template <>
struct Codec<Region> {
    using Parts = Codec<std::array<Vec3, 2>>;
    static std::string shape() { return "two corners, [[x, y, z], [x, y, z]]"; }
    static Value encode(const Region& region) { return Parts::encode({region.low, region.high}); }
    static std::optional<Region> decode(const Value& value) {
        const auto parts = Parts::decode(value);
        if (!parts) return std::nullopt;
        return Region{(*parts)[0], (*parts)[1]};
    }
};

template <>
struct Codec<Turn> {
    using Parts = Codec<std::array<double, 4>>;
    static std::string shape() { return "four numbers, [axis x, y, z, degrees]"; }
    static Value encode(Turn turn) {
        return Parts::encode({turn.axis.x, turn.axis.y, turn.axis.z, turn.degrees});
    }
    static std::optional<Turn> decode(const Value& value) {
        const auto parts = Parts::decode(value);
        if (!parts) return std::nullopt;
        return Turn{{(*parts)[0], (*parts)[1], (*parts)[2]}, (*parts)[3]};
    }
};

template <>
struct Codec<std::vector<Vec3>> {
    static std::string shape() { return "a list of points, [[x, y, z], ...]"; }
    static Value encode(const std::vector<Vec3>& points) {
        Value::List list;
        for (const Vec3& point : points) list.push_back(Codec<Vec3>::encode(point));
        return list.empty() ? Value{} : Value{std::move(list)};
    }
    static std::optional<std::vector<Vec3>> decode(const Value& value) {
        std::vector<Vec3> points;
        if (value.empty()) return points;
        const auto* list = value.as<Value::List>();
        if (!list) return std::nullopt;
        for (const Value& item : *list) {
            const std::optional<Vec3> point = Codec<Vec3>::decode(item);
            // A bare number is far more likely a slip than a point on the diagonal.
            if (!point || !item.as<Value::List>()) return std::nullopt;
            points.push_back(*point);
        }
        return points;
    }
};

template <>
struct Codec<std::vector<std::string>> {
    static std::string shape() { return "a list of names in quotes"; }
    static Value encode(const std::vector<std::string>& names) {
        Value::List list;
        for (const std::string& name : names) list.push_back({name});
        return {std::move(list)};
    }
    static std::optional<std::vector<std::string>> decode(const Value& value) {
        const auto* list = value.as<Value::List>();
        if (!list) return std::nullopt;
        std::vector<std::string> names;
        for (const Value& item : *list) {
            if (!item.as<std::string>()) return std::nullopt;
            names.push_back(*item.as<std::string>());
        }
        return names;
    }
};

/// The words for an enumeration's values, in its order.
template <class Enum>
inline constexpr std::array<std::string_view, 0> words_for{};
template <>
inline constexpr auto words_for<SolverChoice> =
    std::to_array<std::string_view>({"auto", "exact", "stepped"});
template <>
inline constexpr auto words_for<Arrangement> = std::to_array<std::string_view>({"random", "fcc"});
template <>
inline constexpr auto words_for<Axis> = std::to_array<std::string_view>({"x", "y", "z"});
template <>
inline constexpr auto words_for<RotationMode> =
    std::to_array<std::string_view>({"quaternion", "matrix"});
template <>
inline constexpr auto words_for<Projection> =
    std::to_array<std::string_view>({"perspective", "orthographic"});
template <>
inline constexpr auto words_for<ColorMap> =
    std::to_array<std::string_view>({"dusk", "viridis", "inferno", "gray"});
template <>
inline constexpr auto words_for<Plot> = std::to_array<std::string_view>(
    {"none", "energy", "temperature", "pressure", "speeds", "rdf", "msd", "density", "sensors",
     "momentum", "path", "pv", "structure_factor"});
template <>
inline constexpr auto words_for<Interpolation> =
    std::to_array<std::string_view>({"slerp", "euler", "matrix"});
template <>
inline constexpr auto words_for<ObstacleShape> =
    std::to_array<std::string_view>({"box", "sphere", "convex", "cylinder", "mesh"});
template <>
inline constexpr auto words_for<Sensing> = std::to_array<std::string_view>({"overlap", "center"});

template <class Enum>
    requires std::is_enum_v<Enum>
struct Codec<Enum> {
    static std::string shape() { return one_of(words_for<Enum>); }
    static Value encode(Enum member) {
        return {std::string(words_for<Enum>.at(static_cast<std::size_t>(member)))};
    }
    static std::optional<Enum> decode(const Value& value) {
        const auto* word = value.as<std::string>();
        for (std::size_t i = 0; word && i < words_for<Enum>.size(); ++i) {
            if (lowercase(*word) == words_for<Enum>[i]) return static_cast<Enum>(i);
        }
        return std::nullopt;
    }
};

template <class T>
struct Codec<std::optional<T>> {
    static std::string shape() { return Codec<T>::shape(); }
    static Value encode(const std::optional<T>& member) {
        return member ? Codec<T>::encode(*member) : Value{};
    }
    static std::optional<std::optional<T>> decode(const Value& value) {
        const std::optional<T> member = Codec<T>::decode(value);
        if (!member && !value.empty()) return std::nullopt;
        return std::make_optional(member);
    }
};

}  // namespace carom
