#include "io/particle_text.hpp"

namespace carom::test {
namespace {

using testing::Contains;
using testing::ElementsAre;

using Table = ParticleText;

const std::string rows = "1.5,-2.25,3,0.5,0,0,0.25,1200.5\n4,5,6,0,1,0,0.5,2500\n";
const std::string clean_table = "x,y,z,vx,vy,vz,radius,mass\n" + rows;

TEST_F(Table, GivesTheSameResultHoweverItWasSaved) {
    const Snapshot expected = shown(clean_table);
    const Particle& first = expected.spheres.at(0);
    EXPECT_EQ(std::tuple(first.position, first.velocity, first.radius, first.mass),
              std::tuple(Vec3(1.5, -2.25, 3), Vec3(0.5, 0, 0), 0.25, 1200.5));
    const auto european = [](const char* separator) {
        return replaced(replaced(clean_table, ",", separator), ".", ",");
    };
    const auto quoted =
        "\"" + replaced(replaced(european("|"), "|", "\",\""), "\n", "\"\n\"") + "\"";
    for (const std::string& variant :
         {replaced(clean_table, "\n", "\r\n"),
          replaced(clean_table, "\n", "\r"),
          "\xEF\xBB\xBF" + clean_table,
          utf16(replaced(clean_table, ",", "\t"), true),
          european(";"),
          european("\t"),
          european("  "),
          quoted,
          "sep=;\n" + european(";"),
          replaced(replaced(european(";"), "1200", "1.200"), "2500", "2.500"),
          replaced(european(";"), "2500", "2\u00A0500"),
          replaced(clean_table, "-", "−"),
          replaced(clean_table, ",", " , "),
          replaced(clean_table, "\n", ",\n"),
          replaced(clean_table, "\n", "\n,,,\n\n"),
          replaced(clean_table, "\n4", " # one\n# two\n4"),
          "# " + replaced(clean_table, ",", " "),
          "# x, y, z, vx, vy, vz, r, m\n" + replaced(rows, ",", " "),
          rows,
          "Run 7 of x and y, été 2024\nRate,10,20\n\n" + clean_table,
          "2024\n" + clean_table,
          replaced(clean_table, "\n4", "\nx,y,z,vx,vy,vz,radius,mass\n4"),
          clean_table + "Total,,,,,,,3700.5\n",
          "X (m),Y (m),Z (m),VX [m/s],VY [m/s],VZ [m/s],Radius (m),Mass (kg)\n" + rows,
          "Points:0,Points:1,Points:2,velocity_0,velocity_1,velocity_2,R,M\n" + rows,
          "pos[1],pos[2],pos[3],v_x,v_y,v_z,rad,Particle Mass\n" + rows,
          "Position X,y_pos,Z coordinate,Velocity.X,y vel,vel_z,radii,masses\n" + rows,
          "x,y,z,vx,vy,vz,r,m\nm,m,m,m/s,m/s,m/s,m,kg\n" + rows,
          "x,y,z,vx,vy,vz,r,m,note\n" + replaced(rows, "\n", ",\"two\nlines, \"\"\"\n")}) {
        SCOPED_TRACE(variant);
        EXPECT_TRUE(same_bits(shown(variant), expected));
    }
}

TEST_F(Table, KeepsOtherNumbersAndBringsLengthsToOneUnit) {
    const Snapshot frame = shown(
        ",x (m),y (m),z (m),diameter (mm),Température,name,gappy,element\n"
        "0,1,2,3,500,7,a,1,fe\n1,4,5,6,250,8,b,,Xx\n");
    EXPECT_DOUBLE_EQ(frame.spheres.at(0).radius, 0.25);
    ASSERT_EQ(frame.columns->size(), 2);
    EXPECT_THAT(column_of(frame, "Température"), ElementsAre(7, 8));
    EXPECT_THAT(column_of(frame, "element"), ElementsAre(26, 0));
    EXPECT_THAT(notes(), testing::IsSupersetOf({mentions("diameter (mm)", "converted"),
                                                mentions("gappy", "line 3")}));
    EXPECT_EQ(shown("x,y\n1,2\n").physics.dimensions, 2);
}

TEST_F(Table, TakesAnRBesideGAndBForRed) {
    const Snapshot cloud = shown("x,y,z,R,G,B\n0,0,0,255,0,0\n2,0,0,0,3,4\n");
    EXPECT_EQ(cloud.spheres.at(0).radius, 1);
    EXPECT_THAT(column_of(cloud, "R"), ElementsAre(255, 0));
    EXPECT_THAT(notes(), Contains(mentions("no radii")));
    EXPECT_EQ(shown("x,y,z,r,g\n0,0,0,3,9.81\n").spheres.at(0).radius, 3);
}

TEST_F(Table, HoldsFramesByTimeOrSphereBySphere) {
    for (const char* body : {"0,1,1,0,0\n0,2,2,0,0\n0.5,2,4,0,0\n0.5,1,3,0,0\n",
                             "0,1,1,0,0\n0.5,1,3,0,0\n0,2,2,0,0\n0.5,2,4,0,0\n"}) {
        Trajectory& trajectory = open(std::string("time,id,x,y,z\n") + body);
        ASSERT_EQ(trajectory.find(-1), 1);
        const Snapshot last = trajectory.snapshot(1);
        EXPECT_EQ(
            std::tuple(last.time, last.spheres.at(0).position.x, last.spheres.at(1).position.x),
            std::tuple(0.5, 3, 4));
    }
    EXPECT_EQ(open("t,x,y,z\n0,1,0,0\n0,2,0,0\n1,3,0,0\n1,4").find(-1), 0);
    EXPECT_THAT(notes(), Contains(mentions("dropped")));
    EXPECT_THAT(column_of(shown("x,y,z,T\n1,0,0,300\n2,0,0,280\n"), "T"), ElementsAre(300, 280));
}

TEST_F(Table, DoubtsATimeThatFallsOnlyFarDown) {
    std::string text = "x,y,z,T\n";
    for (int row = 0; row < 300; ++row) text += std::to_string(row) + ",0,0,300\n";
    const auto doubt = Contains(mentions("\"T\"", "import.header"));
    open(text + "1,1,0,310\n");
    EXPECT_THAT(notes(), testing::Not(doubt));
    open(text + "1,1,0,280\n");
    EXPECT_THAT(notes(), doubt);
}

TEST_F(Table, FollowsASphereByItsLabel) {
    for (const char* body : {"B,0,1,0,0\nA,0,5,0,0\nA,1,6,0,0\nB,1,2,0,0\n",
                             "B,0,1,0,0\nB,1,2,0,0\nA,0,5,0,0\nA,1,6,0,0\n"}) {
        Trajectory& trajectory = open(std::string("id,t,x,y,z\n") + body);
        ASSERT_EQ(trajectory.find(-1), 1);
        const Particle later = trajectory.snapshot(1).spheres.at(0);
        EXPECT_EQ(std::tuple(later.id, later.position.x), std::tuple(1, 2));
        EXPECT_EQ(trajectory.snapshot(0).spheres.at(0).position.x, 1);
    }
    EXPECT_EQ(open("id,x,y,z,T\n,1,0,0,300\n,2,0,0,280\n").find(-1), 0) << "blank is no label";
}

TEST_F(Table, WithoutAHeaderSaysWhatItTookOrAsks) {
    EXPECT_EQ(shown("7 1.5 2 3 0.25\n9 4 5 6 0.5\n").spheres.at(1).id, 9);
    EXPECT_THAT(notes(), Contains(mentions("\"id x y z radius\"", "import.header")));
    EXPECT_EQ(shown("1.5 2 3 0.25\n").spheres.at(0).radius, 0.25);
    EXPECT_EQ(shown("1 1.5 2 -3\n2 4 5 6\n").spheres.at(0).position.z, -3);

    const std::string doubtful = "1 5 5 0.5\n2 6 5 0.5\n3 7 5 0.5\n";
    EXPECT_THAT(refusal_of(doubtful), mentions("a:1:", "4 columns", "import.header"));
    EXPECT_EQ(shown(doubtful, {"import.header=id x y z"}).spheres.at(2).position,
              (Vec3{7, 5, 0.5}));
    EXPECT_THAT(refusal_of("a,b,c\n1,2,3\n"),
                mentions("a:1:", "no columns x and y", "import.header"));
    EXPECT_EQ(shown("a,b,c\n1,2,3\n", {"import.header=z,y,x"}).spheres.at(0).position.x, 3);
}

TEST_F(Table, NeverGuessesWhetherACommaStandsForThousands) {
    const std::string doubtful = "x\ty\tz\n1,234\t2\t3\n";
    EXPECT_THAT(refusal_of(doubtful), mentions("a:2:", "\"1,234\"", "import.decimal"));
    EXPECT_EQ(shown(doubtful, {"import.decimal=,"}).spheres.at(0).position.x, 1.234);
    EXPECT_EQ(shown(doubtful, {"import.decimal=."}).spheres.at(0).position.x, 1234);
    EXPECT_THAT(refusal_of("x;y;z\n1.234;0,5;3\n"), mentions("a:2:", "import.decimal"));
    const std::string grouped = "x;y;z\n4.000;2;3\n";
    EXPECT_THAT(refusal_of(grouped), mentions("a:2:", "\"4.000\"", "import.decimal"));
    EXPECT_EQ(shown(grouped, {"import.decimal=,"}).spheres.at(0).position.x, 4000);
    EXPECT_EQ(shown(grouped + "1;0.5;1\n").spheres.at(0).position.x, 4);
}

TEST_F(Table, IsRefusedByFileAndLine) {
    EXPECT_THAT(refusal_of("x,y,z\nNaN,NaN,NaN\n1,2,3\n"), mentions("a:2: column 1 is \"NaN\""));
    EXPECT_THAT(refusal_of("nan nan nan\n1 2 3\n"), mentions("a:1:"));
    EXPECT_THAT(refusal_of("x,y,z\n1,2,3\n#N/A,2,3\n"), mentions("a:3: column 1"));
    EXPECT_THAT(refusal_of("x,y,z\n1,2,3\n1,,3\n"), mentions("a:3: column 2"));
    EXPECT_THAT(refusal_of("x,y,z\n1,5,2,5,3,5\n"), mentions("a:2: expected 3 values"));
    EXPECT_THAT(refusal_of("x,y,z,r\n1,2,3,0\n"), mentions("a:2:", "radius above 0"));
    EXPECT_THAT(refusal_of("x,y,z,X\n1,2,3,4\n"), mentions("a:1:", "same as an earlier column"));
    EXPECT_THAT(refusal_of("x,y,z\n"), mentions("a:1:", "expected numbers"));
    EXPECT_THAT(refusal_of("x,y,z,n\n1,2,3,a\n4,5,6,\"b\n7,8,9,c\n"), mentions("never closed"));
    EXPECT_THAT(refusal_of("PK\x03\x04...."), mentions("save it as CSV"));
}

}  // namespace
}  // namespace carom::test
