// A note's Markdown, as elements. Nothing in it is ever taken as HTML, and nothing in it is fetched.
import { Lexer, type MarkedToken, type Token } from 'marked';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { ForecastTable } from '../ui/forecast.tsx';

const all = (tokens: Token[]): ComponentChildren => tokens.map((token) => elementOf(token as MarkedToken));

function elementOf(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'heading':
      return token.depth < 3 ? <h3>{all(token.tokens)}</h3> : <h4>{all(token.tokens)}</h4>;
    case 'paragraph':
      return <p>{all(token.tokens)}</p>;
    case 'blockquote':
      return <blockquote>{all(token.tokens)}</blockquote>;
    case 'strong':
      return <strong>{all(token.tokens)}</strong>;
    case 'em':
      return <em>{all(token.tokens)}</em>;
    case 'del':
      return <s>{all(token.tokens)}</s>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'br':
      return <br />;
    case 'hr':
      return <hr />;
    case 'space':
      return null;
    case 'escape':
      return token.text;
    case 'text':
      return token.tokens ? all(token.tokens) : token.raw;
    case 'list': {
      const items = token.items.map(({ tokens }, index) => <li key={index}>{all(tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return <ForecastTable rows={[token.header, ...token.rows].map((row) => row.map(({ tokens }) => all(tokens)))} />;
    case 'checkbox':
    case 'def':
    case 'html':
    case 'image':
    case 'link':
    case 'list_item':
      return token.raw;
  }
}

/** Quotations within quotations, past any that a person would write, which would overflow the reader's stack. */
const TOO_DEEP = /^[\s>*+\-\d.)]{120}|[*_~]{60}/m;

export function Markdown({ text }: { text: string }): JSX.Element {
  const elements = useMemo(
    () => (TOO_DEEP.test(text) ? <pre>{text}</pre> : all(Lexer.lex(text, { gfm: true, breaks: true }))),
    [text],
  );
  return <div class="prose">{elements}</div>;
}
