// The force law of contact_model.hpp, in vector lanes of floats. Highway includes it once for each
// instruction set.
#if defined(CAROM_STEPPED_FORCE_LAW) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_STEPPED_FORCE_LAW
#undef CAROM_STEPPED_FORCE_LAW
#else
#define CAROM_STEPPED_FORCE_LAW
#endif

#include "physics/stepped/contact_lanes.hpp"
#include "physics/stepped/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::stepped::HWY_NAMESPACE {

using Lanes = ContactBlock::Lanes;
using Vectors = ContactBlock::Vectors;

static_assert(ContactBlock::lanes == row_size);

HWY_INLINE Float load(const Lanes& from, std::size_t lane) {
    return hn::Load(float_tag, &from[lane]);
}
HWY_INLINE Float3 load(const Vectors& from, std::size_t lane) {
    return {load(from[0], lane), load(from[1], lane), load(from[2], lane)};
}
HWY_INLINE void store(Float value, Lanes& to, std::size_t lane) {
    hn::Store(value, float_tag, &to[lane]);
}
HWY_INLINE void store(const Float3& value, Vectors& to, std::size_t lane) {
    store(value.x, to[0], lane);
    store(value.y, to[1], lane);
    store(value.z, to[2], lane);
}

/// The numbers of a `ForcePass` that the law needs, in its units.
struct LawPass {
    Float elapsed;
    Float relaxation;
    Float stiffness_weight;
    bool has_elapsed;
};

/// What the hardening part of the springs adds. The defaults are those of the linear part.
struct Hardening {
    Float force = each(0);
    Float force_gained = each(0);  // Since the last substep.
    Float stiffness = each(0);
    Float coming_stiffness = each(0);
    Float shear_kept = each(1);
    bool is_felt = false;  // In any lane.
};

/// As `Spring::excess`, `hard_force` and `hard_stiffness`.
struct HardSpring {
    Float hardening;
    Float inverse_diameter;
    Float start;

    [[nodiscard]] HWY_INLINE Float excess(Float overlap) const {
        return hn::Max(overlap * inverse_diameter - start, each(0)) * each(1 / hardening_span);
    }
    [[nodiscard]] HWY_INLINE Float force(Float spans) const {
        return hardening * (spans * spans) * (spans * spans);
    }
    [[nodiscard]] HWY_INLINE Float stiffness(Float spans) const {
        return hardening * inverse_diameter * each(4 / hardening_span) * spans * spans * spans;
    }
};

HWY_INLINE HardSpring hard_spring(const ContactBlock& block, std::size_t lane) {
    const Float inverse_diameter = load(block.inverse_diameter, lane);
    return {load(block.hardening, lane), inverse_diameter,
            hn::Max(load(block.rest_overlap, lane) * inverse_diameter, each(linear_overlap))};
}

HWY_INLINE Hardening hardening_of(const ContactBlock& block, std::size_t lane, Float overlap,
                                  Float closing, const LawPass& pass) {
    const Float before = load(block.overlap, lane);
    const Float coming = overlap + hn::Max(closing + closing, each(0)) * pass.elapsed;
    const Float deepest = hn::Max(before, coming) * load(block.inverse_diameter, lane);
    if (hn::AllFalse(float_tag, deepest > each(linear_overlap))) return {};

    const HardSpring spring = hard_spring(block, lane);
    const Float now = spring.excess(overlap);
    const Float last = spring.excess(before);
    // A tangential spring that softens lets go in proportion, or it would gain energy.
    const Float linear = load(block.stiffness, lane);
    const Float kept = hn::IfThenElse(
        now < last, (linear + spring.stiffness(now)) / (linear + spring.stiffness(last)), each(1));
    const auto creeps = now > each((creeping_overlap - linear_overlap) / hardening_span);
    return {spring.force(now),
            spring.force(now) - spring.force(last),
            spring.stiffness(now),
            spring.stiffness(spring.excess(coming)),
            hn::IfThenElse(creeps, kept * pass.relaxation, kept),
            true};
}

HWY_INLINE Float viscous_share(const ContactBlock& block, std::size_t lane) {
    return hn::Min(each(1), each(viscous_share_per_damping) * load(block.damping_ratio, lane));
}

HWY_INLINE void find_normal_force(ContactBlock& block, std::size_t lane, Float overlap,
                                  Float closing, const Hardening& hard, hn::Mask<FloatTag> touching,
                                  const LawPass& pass) {
    const Float stiffness = load(block.stiffness, lane);
    const Float rest = load(block.rest_overlap, lane);
    const Float elastic = hn::IfThenElseZero(touching, stiffness * (overlap - rest) + hard.force);
    const Float share = viscous_share(block, lane);
    const Float gained = each(viscous_ratio) * stiffness * (overlap - load(block.overlap, lane)) +
                         each(hard_viscous_ratio) * hard.force_gained;
    const Float most = share * elastic;
    const Float viscous = hn::Min(
        hn::Max(load(block.viscous, lane) * pass.relaxation + share * gained, hn::Neg(most)),
        each(viscous_ratio) * most);
    const Float damping =
        load(block.damping_ratio, lane) * load(block.critical_damping, lane) * closing;
    const Float force = hn::IfThenElseZero(touching, hn::Max(elastic + viscous + damping, each(0)));
    store(overlap, block.overlap, lane);
    store(hn::IfThenElse(touching, rest, hn::Max(overlap, each(0))), block.rest_overlap, lane);
    // Rounded, or it would decay into subnormal numbers, which some processors are slow at.
    const Float coarse = elastic * each(0x1p-10);
    store((viscous + coarse) - coarse, block.viscous, lane);
    store(force, block.normal, lane);
}

/// A spring and a dashpot that slip together at `limit`, by Coulomb's law. Returns their force.
HWY_INLINE Float3 resist(Float3 spring, const Float3& slip, Float stiffness, Float damping,
                         Float limit, Vectors& kept, std::size_t lane, const LawPass& pass) {
    spring = minus(spring, scaled(slip, stiffness * pass.elapsed));
    const Float3 force = minus(spring, scaled(slip, damping));
    const Float size = hn::Sqrt(dot(force, force));
    // Where nothing presses nothing is held, even a force too small to have a square.
    const Float factor =
        hn::IfThenElse(size > limit, limit / size, hn::IfThenElseZero(limit > each(0), each(1)));
    // Where no time has passed, rounding must not move the spring.
    if (pass.has_elapsed) store(scaled(spring, factor), kept, lane);
    return scaled(force, factor);
}

/// As `Spring::energy`. `torque_squared` is over the rolling radius.
HWY_INLINE Float energy_of(const ContactBlock& block, std::size_t lane, Float torque_squared) {
    const Float overlap = load(block.overlap, lane);
    const Float pressed = overlap - load(block.rest_overlap, lane);
    const Float linear = load(block.stiffness, lane);
    const HardSpring spring = hard_spring(block, lane);
    const Float spans = spring.excess(overlap);
    const Float hard = spring.stiffness(spans);
    const Float3 shear = load(block.shear, lane);
    const Float viscous = load(block.viscous, lane);
    const Float second = viscous_share(block, lane) *
                         (each(viscous_ratio) * linear + each(hard_viscous_ratio) * hard);
    const Float stretch = hn::IfThenElseZero(second > each(0), hn::Abs(viscous) / second);
    const Float longest = hn::IfThenElse(viscous > each(0), pressed, pressed * each(0.25));
    const Float twice =
        linear * pressed * pressed +
        (dot(shear, shear) + torque_squared) / (each(shear_ratio) * (linear + hard)) +
        hn::Abs(viscous) * hn::Min(stretch, longest);
    const Float hardened =
        spring.force(spans) * spans * each(hardening_span / 5) / spring.inverse_diameter;
    return hn::IfThenElseZero(hn::And(pressed > each(0), linear > each(0)),
                              twice * each(0.5) + hardened);
}

}  // namespace carom::stepped::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
