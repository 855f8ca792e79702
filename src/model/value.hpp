#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace carom {

/// The value of a scene key, shaped as TOML would hold it. Empty for a key that is not set.
struct Value {
    using List = std::vector<Value>;
    using Table = std::map<std::string, std::string>;
    using Amounts = std::map<std::string, double>;
    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table, Amounts>
        data;

    template <class T>
    [[nodiscard]] const T* as() const {
        return std::get_if<T>(&data);
    }
    [[nodiscard]] bool empty() const { return as<std::monostate>() != nullptr; }
    /// Every number in it, however nested.
    [[nodiscard]] std::vector<double> numbers() const;
    /// As TOML, which reads back to the same bits.
    [[nodiscard]] std::string text() const;

    bool operator==(const Value& other) const { return data == other.data; }
};

}  // namespace carom
