#pragma once

#include <bit>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

// For the binary formats, which hold arrays as a little-endian machine does.

namespace carom {

static_assert(std::endian::native == std::endian::little);

template <class Item, std::size_t Count>
[[nodiscard]] std::string_view raw_bytes(std::span<Item, Count> items) {
    return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

/// A number or a vector of each item, in one flat list.
template <class Number, class Items, class Value>
[[nodiscard]] std::vector<Number> numbers_of(const Items& items, Value value_of) {
    std::vector<Number> numbers;
    for (const auto& item : items) {
        const auto value = std::invoke(value_of, item);
        if constexpr (std::is_arithmetic_v<decltype(value)>) {
            numbers.push_back(static_cast<Number>(value));
        } else {
            for (int part = 0; part < value.length(); ++part)
                numbers.push_back(static_cast<Number>(value[part]));
        }
    }
    return numbers;
}

}  // namespace carom
