#include "base/text.hpp"

#include <gtest/gtest.h>

namespace carom::test {
namespace {

TEST(QuotedText, IsSoundUtf8ThatCannotSteerATerminal) {
    EXPECT_EQ(in_quotes("caf\xE9"), "\"caf?\"");
    EXPECT_EQ(in_quotes("\x1B[2J \xC2\x9B[2J"), "\"?[2J ?[2J\"");
    const std::string longest = std::string(79, 'a') + "é";
    EXPECT_EQ(in_quotes(longest), '"' + longest + '"');
    EXPECT_EQ(in_quotes(longest + "b"), '"' + longest + "...\"");
}

}  // namespace
}  // namespace carom::test
