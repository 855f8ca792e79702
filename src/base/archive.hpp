#pragma once

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <sstream>

#include "base/saved_fields.hpp"
#include "carom/vector.hpp"

// Values as little-endian bytes, in the order of their `serialize` members, through cereal. Unlike
// `SavedFields`, such bytes serve only a reader with the same structs. Use integers of a fixed
// width.

namespace cereal {

template <class Archive, glm::length_t Length, class T, glm::qualifier Precision>
void serialize(Archive& archive, glm::vec<Length, T, Precision>& vector) {
    for (glm::length_t i = 0; i < Length; ++i) archive(vector[i]);
}

template <class Archive>
void serialize(Archive& archive, carom::Mat3& matrix) {
    archive(matrix[0], matrix[1], matrix[2]);
}

template <class Archive, class T, glm::qualifier Precision>
void serialize(Archive& archive, glm::qua<T, Precision>& turn) {
    archive(turn.w, turn.x, turn.y, turn.z);
}

template <class Archive, carom::field_parts::Record<carom::FieldWriter> T>
void serialize(Archive& archive, T& record) {
    auto visit = [&](std::string_view /*name*/, auto& member) { archive(member); };
    record.fields(visit);
}

/// A byte other than 0 or 1 is no `bool`.
inline void load(PortableBinaryInputArchive& archive, bool& flag) {
    std::uint8_t byte = 0;
    archive(byte);
    flag = byte != 0;
}

/// No list can be longer than the bytes that are left, whatever it claims.
template <class T>
void epilogue(PortableBinaryInputArchive& /*archive*/, const SizeTag<T>& tag);

}  // namespace cereal

namespace carom {

template <class... Values>
void write_bytes(std::ostream& stream, const Values&... values) {
    using Archive = cereal::PortableBinaryOutputArchive;
    Archive{stream, Archive::Options::LittleEndian()}(values...);
}

template <class... Values>
[[nodiscard]] std::string to_bytes(const Values&... values) {
    std::ostringstream stream;
    write_bytes(stream, values...);
    return std::move(stream).str();
}

/// The bytes that are being read on this thread.
class BytesInReading : public std::streambuf {
public:
    explicit BytesInReading(std::string_view bytes) : outer_(std::exchange(present, this)) {
        char* const start = const_cast<char*>(bytes.data());
        setg(start, start, start + bytes.size());
    }
    BytesInReading(const BytesInReading&) = delete;
    BytesInReading& operator=(const BytesInReading&) = delete;
    ~BytesInReading() override { present = outer_; }

    [[nodiscard]] static std::uint64_t left() { return present->egptr() - present->gptr(); }

private:
    static inline thread_local BytesInReading* present = nullptr;
    BytesInReading* outer_;
};

/// Throws `BadData` unless the values take exactly these bytes.
template <class... Values>
void from_bytes(std::string_view bytes, Values&... values) try {
    BytesInReading source(bytes);
    std::istream stream(&source);
    cereal::PortableBinaryInputArchive{stream}(values...);
    if (BytesInReading::left() > 0) throw BadData("it goes on beyond its end");
} catch (const cereal::Exception&) {
    throw BadData("its parts do not fit together");
}

}  // namespace carom

template <class T>
void cereal::epilogue(PortableBinaryInputArchive& /*archive*/, const SizeTag<T>& tag) {
    if (tag.size > carom::BytesInReading::left()) throw carom::BadData("it ends too soon");
}
