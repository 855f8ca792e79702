#include "model/value.hpp"

#include <fmt/format.h>

namespace carom {
namespace {

std::string float_text(double number) {
    std::string text = fmt::format("{}", number);
    if (text.find_first_not_of("-0123456789") == std::string::npos) text += ".0";
    return text;
}

std::string string_text(const std::string& content) {
    std::string text = "\"";
    for (const char letter : content) {
        const auto byte = static_cast<unsigned char>(letter);
        if (letter == '\n') {
            text += "\\n";
        } else if (byte < ' ' || byte == 0x7f) {
            text += fmt::format("\\u{:04X}", byte);
        } else {
            if (letter == '"' || letter == '\\') text += '\\';
            text += letter;
        }
    }
    return text + '"';
}

template <class Item>
std::string table_text(const std::map<std::string, Item>& table) {
    std::string items;
    for (const auto& [key, item] : table) {
        items += fmt::format("{}{} = {}", items.empty() ? "" : ", ", string_text(key),
                             Value{item}.text());
    }
    return '{' + items + '}';
}

}  // namespace

std::vector<double> Value::numbers() const {
    if (const auto* real = as<double>()) return {*real};
    if (const auto* whole = as<std::int64_t>()) return {static_cast<double>(*whole)};
    std::vector<double> all;
    if (const auto* list = as<List>()) {
        for (const Value& item : *list) {
            for (const double number : item.numbers()) all.push_back(number);
        }
    }
    if (const auto* amounts = as<Amounts>()) {
        for (const auto& [key, number] : *amounts) all.push_back(number);
    }
    return all;
}

std::string Value::text() const {
    if (const auto* flag = as<bool>()) return *flag ? "true" : "false";
    if (const auto* whole = as<std::int64_t>()) return std::to_string(*whole);
    if (const auto* real = as<double>()) return float_text(*real);
    if (const auto* content = as<std::string>()) return string_text(*content);
    if (const auto* list = as<List>()) {
        std::string items;
        for (const Value& item : *list) items += (items.empty() ? "" : ", ") + item.text();
        return '[' + items + ']';
    }
    if (const auto* table = as<Table>()) return table_text(*table);
    if (const auto* amounts = as<Amounts>()) return table_text(*amounts);
    return {};
}

}  // namespace carom
