#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <glm/ext/quaternion_float.hpp>
#include <limits>
#include <map>
#include <optional>
#include <ranges>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "carom/error.hpp"
#include "carom/vector.hpp"

// Values that are saved by name, so that later releases can read them whatever their structs have
// become. A struct lists its members once, for writing and for reading:
//
//     template <class Visit>
//     void fields(Visit& visit) { visit("collisions", collisions); }
//
// Names nest with dots. A list adds its length to NAME.count, and its items follow one another in
// the same arrays. A name that has been released never changes its meaning.

namespace carom {

using SavedField = std::variant<std::string, std::vector<std::int64_t>, std::vector<double>>;
using SavedFields = std::map<std::string, SavedField, std::less<>>;

/// Saved data that no carom wrote. The message is a clause, such as "it ends too soon".
class BadData : public Error {
public:
    using Error::Error;
};

/// Empty if there is no such text.
[[nodiscard]] inline std::string_view text_field(const SavedFields& fields, std::string_view name) {
    const auto found = fields.find(name);
    const auto* text = found == fields.end() ? nullptr : std::get_if<std::string>(&found->second);
    return text ? *text : std::string_view{};
}

namespace field_parts {

/// Calls `use` with each number in a number, a vector, a matrix or an array. A quaternion has w
/// first, whichever order this version of GLM keeps it in.
template <class T, class Use>
void for_each_number(T& value, const Use& use) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        use(value);
    } else if constexpr (std::is_base_of_v<Quat, T> || std::is_base_of_v<glm::quat, T>) {
        for (auto* part : {&value.w, &value.x, &value.y, &value.z}) use(*part);
    } else if constexpr (requires { value.length(); }) {
        for (int i = 0; i < value.length(); ++i) for_each_number(value[i], use);
    } else {
        for (auto& item : value) for_each_number(item, use);
    }
}

template <class T>
consteval bool is_real() {
    if constexpr (requires { typename T::value_type; }) {
        return is_real<typename T::value_type>();
    } else {
        return std::is_floating_point_v<T>;
    }
}

template <class T>
using Array =
    std::vector<std::conditional_t<is_real<std::remove_cvref_t<T>>(), double, std::int64_t>>;

template <class T, class Visit>
concept Record = requires(T& value, Visit& visit) { value.fields(visit); };

template <class T>
concept List = requires(T& list) { list.resize(0); };

}  // namespace field_parts

class FieldWriter {
public:
    explicit FieldWriter(SavedFields& fields) : fields_(fields) {}

    template <class T>
    void operator()(const std::string& name, const T& value) {
        if constexpr (field_parts::Record<T, FieldWriter>) {
            const std::string outer = std::exchange(prefix_, prefix_ + name + '.');
            const_cast<T&>(value).fields(*this);
            prefix_ = outer;
        } else if constexpr (field_parts::List<T>) {
            (*this)(name + ".count", value.size());
            for (const auto& item : value) (*this)(name, item);
        } else {
            column(name, std::views::single(value));
        }
    }

    /// One member of many items at once, without their count.
    template <class Items, class Member = std::identity>
    void column(const std::string& name, const Items& items, Member member = {}) {
        using Array = field_parts::Array<decltype(std::invoke(member, *items.begin()))>;
        auto& array = std::get<Array>(fields_.try_emplace(prefix_ + name, Array{}).first->second);
        for (const auto& item : items) {
            field_parts::for_each_number(std::invoke(member, item), [&](auto number) {
                array.push_back(static_cast<typename Array::value_type>(number));
            });
        }
    }

private:
    SavedFields& fields_;
    std::string prefix_;
};

/// A value whose name is missing, as in an older file, stays as it is. Throws `BadData`.
class FieldReader {
public:
    explicit FieldReader(const SavedFields& fields) : fields_(fields) {
        for (const auto& entry : fields)
            longest_ = std::max(longest_, std::visit(std::ranges::size, entry.second));
    }

    template <class T>
    void operator()(const std::string& name, T& value) {
        if constexpr (field_parts::Record<T, FieldReader>) {
            const std::string outer = std::exchange(prefix_, prefix_ + name + '.');
            value.fields(*this);
            prefix_ = outer;
        } else if constexpr (field_parts::List<T>) {
            value.resize(count(name, value.size()));
            for (auto& item : value) (*this)(name, item);
        } else {
            std::ranges::subrange one(&value, &value + 1);
            column(name, one);
        }
    }

    [[nodiscard]] std::size_t count(const std::string& name, std::size_t otherwise = 0) {
        std::size_t items = otherwise;
        (*this)(name + ".count", items);
        if (items != otherwise && items > longest_) refuse(name + ".count");
        return items;
    }

    template <class Items, class Member = std::identity>
    void column(const std::string& name, Items& items, Member member = {}) {
        using Array = field_parts::Array<decltype(std::invoke(member, *items.begin()))>;
        const auto found = fields_.find(prefix_ + name);
        if (found == fields_.end()) return;
        const Array* array = std::get_if<Array>(&found->second);
        std::size_t& place = places_[found->first];
        for (auto& item : items) {
            field_parts::for_each_number(std::invoke(member, item), [&](auto& number) {
                if (!array || place == array->size() || !take((*array)[place++], number))
                    refuse(name);
            });
        }
    }

private:
    template <class Real>
    static bool take(double saved, Real& into) {
        if (!(std::abs(saved) <= std::numeric_limits<Real>::max())) return false;
        into = static_cast<Real>(saved);
        return true;
    }
    template <class Whole>
    static bool take(std::int64_t saved, Whole& into) {
        // Counting must be able to go on from there.
        constexpr std::int64_t greatest = std::int64_t{1} << 62U;
        into = static_cast<Whole>(saved);
        return static_cast<std::int64_t>(into) == saved && saved > -greatest && saved < greatest;
    }

    [[noreturn]] void refuse(const std::string& name) const {
        throw BadData("its field " + prefix_ + name + " is wrong");
    }

    const SavedFields& fields_;
    std::string prefix_;
    std::map<std::string_view, std::size_t> places_;
    std::size_t longest_ = 0;
};

}  // namespace carom
