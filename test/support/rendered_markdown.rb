# frozen_string_literal: true

require "commonmarker"

module Railgauge
  # A document as cmark-gfm, GitHub's renderer, reads it.
  class RenderedMarkdown
    EXTENSIONS = %i[table strikethrough autolink tasklist].freeze
    # What GitHub and GitLab act on in the rendered text, outside code.
    ACTED_ON = {
      "a mention" => /@/,
      "a reference" => /[#!%~&$^][\w"]|\bGH-\d|\b[A-Z]{2,}-\d|\b\h{7,40}\b|\[\w+:/,
      "an address" => %r{://|www\.}i,
      "an emoji" => /:[\w+-]+:/,
      "math or an inline diff" => /\$|\{[-+]|[-+][\]}]/
    }.freeze
    # What they act on in the source, and what a runner obeys in its log.
    COMMAND = %r{^[[:space:]]*(?:/|::)|##\[}

    def initialize(source)
      @source = source
      @document = CommonMarker.render_doc(source, %i[FOOTNOTES], EXTENSIONS)
    end

    def nodes = @document.walk.to_a

    def types = nodes.map(&:type).uniq

    def html = @document.to_html(%i[UNSAFE HARDBREAKS], EXTENSIONS)

    def raw_html = nodes.select { |node| %i[html inline_html].include?(node.type) }.map { _1.string_content.strip }

    # All that a reader sees.
    def text = nodes.select { |node| %i[text code code_block].include?(node.type) }.map(&:string_content).join

    def effects
      found = ACTED_ON.flat_map { |what, pattern| prose.grep(pattern).map { |words| "#{what} in #{words.inspect}" } }
      found + @source.lines.grep(COMMAND).map { |line| "a command in #{line.inspect}" }
    end

    private

    # An escape or an entity splits a text into several nodes, which the page joins again.
    def prose
      runs = nodes.chunk_while { |one, following| one.type == :text && following.type == :text }
      runs.select { |run| run.first.type == :text }.map { |run| run.map(&:string_content).join }
    end
  end
end
