#include "viewer/state/typed_quaternion.hpp"

#include <glm/gtc/quaternion.hpp>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(TypedQuaternion, IsTheSameHoweverPeopleWriteIt) {
    for (const char* typed :
         {"0.5 -0.5 0.5 0.5", " [0.5, -0.5, 0.5, 0.5] ", "(1,-1,1,1)", "0,5  −0,5  0,5  0,5",
          "0,5; -0,5; 0,5; 0,5", "0,5, -0,5, 0,5, 0,5", "1 , -1 , +1 , 1", "1,-1, 1,1",
          "1e300 -1e300 1e300 1e300", "1e-300 -1e-300 1e-300 1e-300"}) {
        EXPECT_EQ(parse_typed_quaternion(typed), (Quat{0.5, -0.5, 0.5, 0.5})) << typed;
    }
}

TEST(TypedQuaternion, IsFourNumbersThatAreNotAllZero) {
    for (const char* typed :
         {"", "1 0 0", "1 0 0 0 0", "0 0 0 0", "1 0 0 x", "nan 0 0 1", "inf 0 0 1", ",,,"}) {
        EXPECT_FALSE(parse_typed_quaternion(typed)) << typed;
    }
}

}  // namespace
}  // namespace carom::test
