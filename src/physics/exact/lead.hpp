#pragma once

#include <bit>

#include "physics/exact/event.hpp"

namespace carom::exact {

/// A reason to look for an event, which cannot come before `time`. Half of all leads go stale while
/// they wait, and so never cost an exact test.
struct Lead {
    double time;
    std::uint32_t a;
    std::uint32_t b;  ///< The other slot of a pair, or an obstacle's number; otherwise `a`.
    glm::ivec3 shift;
    Event::Kind kind;

    [[nodiscard]] std::uint32_t partner() const { return kind == Event::Kind::obstacle ? a : b; }
};

/// A lead in half the memory, for its wait. It is put together in registers: reading whole words
/// that were written in parts would wait for every write before them.
class FiledLead {
public:
    [[nodiscard]] static bool fits(const Lead& lead) {
        const glm::uvec3 shift{lead.shift + shift_bias};
        return (shift.x | shift.y | shift.z) <= 0xFF;
    }

    FiledLead() = default;
    /// `stamps` are small counts of the spheres' impacts. If one wraps round, a stale lead is
    /// merely tested.
    FiledLead(const Lead& lead, const std::uint8_t* stamps)
        : own_(word(lead.a, {static_cast<int>(lead.kind), stamps[lead.a], stamps[lead.partner()]})),
          other_(lead.kind == Event::Kind::horizon ? std::bit_cast<std::uint64_t>(lead.time)
                                                   : word(lead.b, lead.shift + shift_bias)) {}

    [[nodiscard]] std::uint32_t a() const { return static_cast<std::uint32_t>(own_); }
    [[nodiscard]] std::uint32_t partner() const {
        return static_cast<std::uint32_t>(kind() == Event::Kind::pair ? other_ : own_);
    }
    [[nodiscard]] bool is_stale(const std::uint8_t* stamps) const {
        return ((stamps[a()] ^ bytes_of(own_).y) | (stamps[partner()] ^ bytes_of(own_).z)) != 0;
    }
    /// Only a horizon has kept its time.
    [[nodiscard]] Lead unfiled() const {
        if (kind() == Event::Kind::horizon)
            return {std::bit_cast<double>(other_), a(), a(), {}, kind()};
        return {0, a(), static_cast<std::uint32_t>(other_), bytes_of(other_) - shift_bias, kind()};
    }

private:
    static constexpr int shift_bias = 128;

    [[nodiscard]] static std::uint64_t word(std::uint32_t number, glm::ivec3 bytes) {
        return number | static_cast<std::uint64_t>(bytes.x | bytes.y << 8 | bytes.z << 16) << 32U;
    }
    [[nodiscard]] static glm::ivec3 bytes_of(std::uint64_t packed) {
        return {packed >> 32U & 0xFFU, packed >> 40U & 0xFFU, packed >> 48U & 0xFFU};
    }
    [[nodiscard]] Event::Kind kind() const { return static_cast<Event::Kind>(bytes_of(own_).x); }

    std::uint64_t own_;    // `a`, the kind and the two stamps.
    std::uint64_t other_;  // `b` and the shift, or a horizon's time.
};

}  // namespace carom::exact
