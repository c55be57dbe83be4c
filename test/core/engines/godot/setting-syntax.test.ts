import { assertMarked, godot4 } from '../../../support/game-checks';

describe('a value in project.godot', () => {
  const having = (value, rest = '\nconfig/tags=PackedStringArray("a")\n') =>
    assertMarked(godot4(4, `config/name=${value}${rest}`));

  for (const value of ['My Game', 'res://main.tscn', "'a'", 'True', '"Open', 'PackedStringArray("a"', '{'])
    it(`is an error as ${value}`, () => having(`«godot.unreadable_setting|${value}»`));

  for (const value of ['"a = b\nc=d"', 'true ; a=b', '-1', '#ff0000', 'inf', '&"a"', 'Array[int]([1])', '{\n"a": 1\n}'])
    it(`is sound as ${JSON.stringify(value)}, at the file's end too`, async () => {
      await having(value);
      await having(value, '');
    });
});
