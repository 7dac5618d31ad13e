// ZetaSQL's analyser and reference evaluator, and node for JavaScript functions.
// Reads a JSON request from each line of standard input, and answers each on a line.
'use strict';

const net = require('node:net');
const readline = require('node:readline');
const vm = require('node:vm');
const zetasql = require('@fivetrandevelopers/zetasql');

const SECONDS_FOR_A_QUERY = 120;
const tables = new Map();
let languageOptions;

async function start() {
  const probe = net.createServer();
  await new Promise((resolve) => probe.listen(0, 'localhost', resolve));
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));

  zetasql.runServer(port);
  zetasql.ZetaSQLClient.init(port);
  await zetasql.ZetaSQLClient.getInstance().testConnection();
  const options = await new zetasql.LanguageOptions().enableMaximumLanguageFeatures();
  options.enableLanguageFeature('FEATURE_V_1_3_QUALIFY');
  languageOptions = {
    ...options.serialize(),
    productMode: 'PRODUCT_EXTERNAL',
    reservedKeywords: ['QUALIFY'],
    supportedStatementKinds: [],
  };
}

// Only the tables that the query names are sent with it.
function call(method, sql, request) {
  const named = [...tables].filter(([name]) => sql.includes(name));
  const whole = {
    ...request,
    options: { languageOptions, defaultTimezone: 'UTC' },
    simpleCatalog: {
      name: 'project',
      builtinFunctionOptions: { languageOptions },
      table: named.map(([name, { column }]) => ({ name, column })),
    },
    tableContent: Object.fromEntries(named.map(([name, { row }]) => [name, { tableData: { row } }])),
  };
  const deadline = Date.now() + 1000 * SECONDS_FOR_A_QUERY;

  return new Promise((resolve, reject) =>
    zetasql.ZetaSQLClient.API[method](whole, { deadline }, (error, answer) =>
      error ? reject(error) : resolve(answer)));
}

async function evaluate(sql) {
  const answer = await call('evaluateQuery', sql, { sql });
  return { column: answer.prepared.columns, row: answer.content?.tableData?.row ?? [] };
}

function decimal(bytes, scale) {
  const units = BigInt.asIntN(8 * bytes.length, BigInt(`0x${Buffer.from(bytes).reverse().toString('hex')}`));
  const digits = String(units < 0 ? -units : units).padStart(scale + 1, '0');
  return `${units < 0 ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`.replace(/\.?0+$/, '');
}

function datetime({ bitFieldDatetimeSeconds }) {
  const bits = BigInt(String(bitFieldDatetimeSeconds));
  const part = (shift, width, digits = 2) =>
    String((bits >> BigInt(shift)) % 2n ** BigInt(width)).padStart(digits, '0');
  return `${part(26, 14, 4)}-${part(22, 4)}-${part(17, 5)} ${part(12, 5)}:${part(6, 6)}:${part(0, 6)}`;
}

// As "lapidary-cli preview" spells it.
function text(cell) {
  const value = cell[cell.value];

  switch (cell.value) {
    case undefined: return null;
    case 'boolValue': return value ? 'True' : 'False';
    case 'bytesValue': return value.toString('hex').toUpperCase();
    case 'dateValue': return new Date(value * 864e5).toISOString().slice(0, 10);
    case 'datetimeValue': return datetime(value);
    case 'numericValue': return decimal(value, 9);
    case 'bignumericValue': return decimal(value, 38);
    case 'doubleValue': return String(value).replace('Infinity', 'inf');
    default: return String(value);
  }
}

const verbs = {
  clear: () => tables.clear(),

  seed({ name, columns, rows }) {
    tables.set(name, {
      column: columns.map((column) => ({ name: column, type: { typeKind: 'TYPE_STRING' } })),
      row: rows.map((row) => ({ cell: row.map((cell) => (cell === null ? {} : { stringValue: cell })) })),
    });
  },

  async store({ name, sql }) {
    tables.set(name, await evaluate(sql));
  },

  // Makes an empty table of a query's columns, or just checks any other statement.
  async analyse({ name, sql }) {
    const answer = await call('analyze', sql, { sqlStatement: sql });
    const outputs = answer.resolvedStatement.resolvedQueryStmtNode?.outputColumnList ?? [];

    if (name) tables.set(name, { column: outputs.map((o) => ({ name: o.name, type: o.column.type })), row: [] });
  },

  async query({ sql }) {
    const { column, row } = await evaluate(sql);
    return [column.map((c) => c.name), row.map(({ cell }) => cell.map(text))];
  },

  // Each call's result, with every value as text.
  script({ body, calls }) {
    const fold = vm.runInNewContext(`(function (cells, seed, every) { ${body} })`);
    const spell = (value) => (value === null ? null : String(value));

    return calls.map((args) => fold(...args).map((state) => Object.values(state).map(spell)));
  },
};

async function main() {
  process.on('exit', () => zetasql.terminateServer());
  await start();

  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    let answer;

    try {
      answer = { result: (await verbs[request.verb](request)) ?? null };
    } catch (error) {
      answer = { error: error.details ?? error.message };
      // DEADLINE_EXCEEDED and UNAVAILABLE: the server is still busy, or gone.
      if (error.code === 4 || error.code === 14) {
        zetasql.terminateServer();
        await start();
      }
    }
    console.log(`=${JSON.stringify(answer)}`);
  }
  process.exit(0);
}

main();
