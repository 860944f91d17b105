#include "user.h"

namespace test {
namespace {

struct OpenSeveral {
    TempFolder folder;
    User user{folder / "home"};

    void open(const std::string& name, const std::string& text) {
        user.open(folder.write(name, "version: 1\n" + text));
    }
};

TEST_CASE_FIXTURE(OpenSeveral, "a change goes to each selected emitter that has the key, as one step") {
    open("a.effect.yaml", R"(emitters:
  - {name: a, shape: {type: sphere}, affectors: [{type: drag, value: 1}], trail: {lifetime: 1}}
  - {name: b, shape: {type: box}, start: {size: 2}, affectors: [{type: acceleration}, {type: drag, value: 2}]}
  - {name: c, affectors: [{type: acceleration}]}
)");
    user.click("item/c");
    user.click("item/a", User::With::Shift);
    CHECK(user.sees("start/size/differs"));
    CHECK_FALSE(user.sees("start/speed/differs"));
    const std::string before = user.text();
    user.enter("affectors/0/value", "7");
    CHECK_EQ(user.textAt("emitters/0/affectors/0/value"), "7");
    CHECK_EQ(user.textAt("emitters/1/affectors/1/value"), "7");
    CHECK_EQ(user.textAt("emitters/2/affectors/0/value"), "");
    user.press('z', User::With::Control);
    CHECK_EQ(user.text(), before);

    user.enter("shape/radius", "3");
    user.enter("trail/lifetime", "2");
    user.click("item/b", User::With::Control);
    user.enter("start/speed", "4");
    user.click("affectors/add");
    user.click("menu/Vortex");
    CHECK(user.workspace().preview.problems().empty());
    CHECK_EQ(user.textAt("emitters/1/trail/lifetime"), "");
    CHECK_EQ(user.textAt("emitters/1/start/speed"), "");
    CHECK_EQ(user.textAt("emitters/0/start/speed") + user.textAt("emitters/2/start/speed"), "44");
    CHECK_EQ(user.textAt("emitters/0/affectors/0/type"), "drag");
    CHECK_EQ(user.textAt("emitters/0/affectors/1/type") + user.textAt("emitters/2/affectors/1/type"), "vortexvortex");
}

TEST_CASE_FIXTURE(OpenSeveral, "selected nodes keep their other axes, and are moved, duplicated and deleted together") {
    open("a.scene.yaml", R"(nodes:
  - {type: group, name: a}
  - {type: group, name: b, position: [1, 0, 2], children: [{type: group, name: inner}]}
  - {type: group, name: c}
)");
    const auto placeOf = [this](const char* path) {
        return user.workspace().preview.nodeAt(pathOf(path))->worldPosition();
    };
    user.click("item/b");
    user.click("item/a", User::With::Control);
    user.enter("position/1", "0.5");
    CHECK_NEAR(placeOf("nodes/1"), glm::vec3(1, 0.5F, 2), 1e-6);

    user.click("item/b", User::With::Shift);
    user.press('f');
    user.drag(user.place("handle/0"), user.place("handle/0") + glm::vec2(60, 0));
    CHECK_GT(placeOf("nodes/0").x, 0.1F);
    CHECK_NEAR(placeOf("nodes/1/children/0") - placeOf("nodes/0"), glm::vec3(1, 0, 2), 2e-3);

    const std::string before = user.text();
    user.press('d', User::With::Control);
    CHECK_EQ(user.workspace().outline.children.size(), 5);
    user.press('\x7f');
    CHECK(editor::isSame(editor::dataOf(user.text()), editor::dataOf(before)));
    user.press('z', User::With::Control);
    user.press('z', User::With::Control);
    CHECK_EQ(user.text(), before);
}

}  // namespace
}  // namespace test
