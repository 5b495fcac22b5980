/** Prints a field as self-contained shader functions, with its parameters written in. */
import { FOOTPRINT } from '../field/arguments.ts';
import { GRADIENT, VALUE } from '../field/program/kernel-specs.ts';
import { InputError } from '../input/error.ts';
import { choice, declare } from '../input/parameter.ts';
import { withErrorContext, readRecord } from '../input/record.ts';
import { DIALECTS, type Dialect, type Language } from '../kernel/backends/dialects.ts';
import { embedUniforms } from '../kernel/backends/embedded-uniforms.ts';
import { printRoutine } from '../kernel/backends/text-emitter.ts';
import { fieldOf, type Body } from '../mesh/body/request.ts';

export interface ShaderOptions {
  readonly language: Language;
  /** Starts the name of every function. */
  readonly name?: string;
  /** The spacing of your samples. Detail too fine for it is left out. Full detail unless given. */
  readonly footprint?: number;
}

export const SHADER_PARAMETERS = {
  language: choice({ meaning: 'The shading language', names: Object.keys(DIALECTS) as Language[] }),
  name: declare(
    {
      meaning: 'Starts the name of every function',
      default: 'field',
      allowed: 'up to 32 letters and digits, starting with a letter',
      schema: {},
    },
    (given) =>
      typeof given === 'string' && /^[A-Za-z][A-Za-z0-9]{0,31}$/.test(given) && given !== 'gl' ? given : undefined,
  ),
  footprint: FOOTPRINT,
};

/** Integers are of medium precision in a fragment shader unless it says otherwise, and hashes need all their bits. */
const PREAMBLES: Partial<Record<Language, string>> = { glsl: 'precision highp float;\nprecision highp int;' };

/** The source of `NAME_value(p)`, and of `NAME_gradient(p)`, which gives the gradient in xyz and the value in w. */
export function toShader(body: Body, options: ShaderOptions): string {
  return withErrorContext('toShader', () => {
    const { program } = fieldOf(body);
    const { language, name, footprint } = readRecord(SHADER_PARAMETERS, options);
    if (program.isRegional) {
      const why = program.root.traits.endless ? 'is endless' : 'is packed one region at a time';
      throw new InputError(
        `${program.regionalPart} ${why}, so no one shader can hold it; expected a planet or a plain field`,
      );
    }
    const dialect: Dialect = DIALECTS[language];
    const { f32, vec3, vec4 } = dialect.types;
    const specs = [VALUE, GRADIENT];
    const routines = specs.map((spec) => spec.routine(program));
    const uniforms = embedUniforms(routines, program.uniforms(footprint), { dialect, prefix: `${name}_words` });
    const [value, gradient] = specs.map((spec, index) =>
      printRoutine(routines[index], { dialect, prefix: `${name}_${spec.name[0]}`, word: uniforms.word }),
    );
    const wrapper = (suffix: string, result: string, ...statements: string[]): string =>
      [dialect.head(`${name}_${suffix}`, [['p', vec3]], result), ...statements.map((line) => `  ${line};`), '}'].join(
        '\n',
      );
    const parts = [
      `// Made by Terrella. ${name}_value is at most zero inside. ${name}_gradient gives the gradient, and the value in w.`,
      PREAMBLES[language],
      uniforms.declarations(),
      value.text,
      gradient.text,
      wrapper('value', f32, `return ${value.name}(p.x, p.y, p.z)`),
      wrapper(
        'gradient',
        vec4,
        dialect.declare(['found', gradient.resultType], `${gradient.name}(p.x, p.y, p.z)`),
        `return ${vec4}(found.r0, found.r1, found.r2, found.r3)`,
      ),
    ];
    return `${parts.filter(Boolean).join('\n\n')}\n`;
  });
}
