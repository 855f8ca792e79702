#include "base/saved_fields.hpp"

#include <gmock/gmock.h>

namespace carom::test {
namespace {

TEST(SavedFields, HoldAQuaternionWithWFirst) {
    SavedFields fields;
    FieldWriter writer(fields);
    writer("turn", glm::quat{1, 2, 3, 4});
    EXPECT_THAT(std::get<std::vector<double>>(fields.at("turn")), testing::ElementsAre(1, 2, 3, 4));
}

}  // namespace
}  // namespace carom::test
