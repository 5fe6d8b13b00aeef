// The outline of a JavaScript or TypeScript file. outline.js describes its fields.
import ts from 'typescript';

const OPPOSITES = {
  '===': '!==',
  '!==': '===',
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};

/** A function with no name of its own takes that of the variable or property that it is given to. */
function nameOf(node) {
  if (ts.isConstructorDeclaration(node)) return 'constructor';
  if (node.name) return node.name.getText();
  const { parent } = node;
  const isAssigned = ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  if (isAssigned) return parent.left.getText();
  return parent.initializer === node ? parent.name?.getText() : undefined;
}

function isRequire(node) {
  if (!ts.isVariableStatement(node)) return false;
  return node.declarationList.declarations.every(({ initializer }) =>
    initializer?.getText().startsWith('require('),
  );
}

const isInert = (node) =>
  ts.isImportDeclaration(node) ||
  ts.isInterfaceDeclaration(node) ||
  ts.isTypeAliasDeclaration(node) ||
  ts.isJSDoc(node) ||
  isRequire(node);

/** Each change that the node allows, as its kind, the node to replace, and the new text. */
function* changesTo(node, indent) {
  const text = () => node.getText();
  if (ts.isBinaryExpression(node)) {
    const opposite = OPPOSITES[node.operatorToken.getText()];
    if (opposite) yield ['comparison', node.operatorToken, opposite];
  }
  if (ts.isIfStatement(node)) yield ['condition', node.expression, `!(${node.expression.getText()})`];
  if (!ts.isLiteralTypeNode(node.parent)) {
    if (ts.isNumericLiteral(node)) yield ['constant', node, String(Number(node.text) + 1)];
    if (node.kind === ts.SyntaxKind.TrueKeyword) yield ['constant', node, 'false'];
    if (node.kind === ts.SyntaxKind.FalseKeyword) yield ['constant', node, 'true'];
  }
  if (indent === undefined || !ts.isBlock(node.parent) || !ts.isStatement(node)) return;

  const opening = node.getFirstToken();
  yield ['comment', opening, `// The order of these steps matters.\n${indent}${opening.getText()}`];
  if (ts.isReturnStatement(node) && node.expression) {
    const end = text().endsWith(';') ? ';' : '';
    const declaration = `const outcome = ${node.expression.getText()}${end}`;
    yield ['variable', node, `${declaration}\n${indent}return outcome${end}`];
  }
}

export function outlineOfScript(path, text) {
  const source = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const lines = text.split('\n');
  const functions = [];
  const code = new Set();
  const edits = [];

  function spanOf(node) {
    const start = source.getLineAndCharacterOfPosition(node.getStart());
    const end = source.getLineAndCharacterOfPosition(node.getEnd());
    return { first: start.line + 1, last: end.line + 1, from: start.character, to: end.character };
  }

  function noteEdits(node) {
    const start = spanOf(node);
    const before = lines[start.first - 1].slice(0, start.from);
    const indent = before.trim() === '' ? before : undefined;
    for (const [kind, target, replacement] of changesTo(node, indent)) {
      const { first, last, from, to } = spanOf(target);
      const old = lines[first - 1];
      if (first === last)
        edits.push({ kind, line: first, text: old.slice(0, from) + replacement + old.slice(to) });
    }
  }

  function visit(node, outerNames) {
    if (isInert(node)) return;
    const { first, last } = spanOf(node);
    const isFunction = ts.isFunctionLike(node) && node.body !== undefined;
    const name = isFunction || ts.isClassLike(node) ? nameOf(node) : undefined;
    const names = name ? [...outerNames, name] : outerNames;
    if (isFunction && name) functions.push({ name: names.join('.'), first, last });

    const children = node.getChildren();
    const isToken = children.length === 0 && node.getWidth() > 0;
    if (isToken) for (let line = first; line <= last; line++) code.add(line);
    noteEdits(node);
    for (const child of children) visit(child, names);
  }

  for (const statement of source.statements) visit(statement, []);
  return { functions, code: [...code], edits };
}
