# frozen_string_literal: true

module Railgauge
  module System
    module Masking
      # Finds secrets that nobody has told of, by what stands before them or by their own form.
      # Each pattern is a `head`, which stays, and then the `value`.
      module Shapes
        # The first look ahead is only for speed: most words are followed by no value.
        NAME = /
          (?<![\w-]) (?=[\w-]++[\]"'\\]{0,4}[ ]*+[=:|,%]) (?=[\w-]{0,60}?#{Names::SECRET}) (?<name>[\w-]++)
        /x #: Regexp
        # A quote may itself be escaped, as in JSON within an inspected string.
        QUOTED = <<~'PATTERN'.chomp #: String
          (?<quote>\\?["']))(?<value>(?![ ])(?>(?:(?!\k<quote>)(?:\\.|.)){1,4096}))(?=\k<quote>)
        PATTERN

        # What follows a secret's name.
        NAMED = [
          # password: "x", "token"=>"x", ENV["KEY"] ||= "x"
          Regexp.new("(?<head>#{NAME}[\\]\"'\\\\]{0,4} *(?:=>|\\|\\|=?|==?|:) *#{QUOTED}"),
          # ENV.fetch("KEY", "x"), and a query's ["token", "x"]
          Regexp.new("(?<head>[(\\[][\"']#{NAME}[\"'], *#{QUOTED}"),
          # ?password=x, KEY=x
          /(?<head>#{NAME}(?:\]|%5D)?(?:=|%3D))(?<value>(?![=~])[^\s&"'<>\\]+)/i,
          # Authorization: x y
          /(?<head>(?=(?:Proxy-)?Authorization|(?:Set-)?Cookie|X-)#{NAME}: +)(?<value>[^\s"'][^\r\n"]*)/,
          # password: x1
          %r{(?<head>#{NAME}: +)(?<value>(?=[^\s"]{0,64}\d)(?>[\w+/=!@$%*.-]{8,}))(?![(\[:])}
        ].freeze #: Array[Regexp]

        # What gives itself away.
        UNNAMED = [
          %r{(?<head>://[^/\s:@]*:)(?<value>[^\s/]+)(?=@)},
          %r{(?<head>://)(?<value>(?>[\w-]{16,}))(?=@)},
          %r{(?<head>(?:Bearer|Basic) )(?<value>(?=\S{0,64}[\d=])[\w+/=.~-]{8,})},
          /(?<head>)(?<value>eyJ(?<![\w-]eyJ)[\w-]{8}[\w-]*+\.[\w-]{8}[\w-]*+\.[\w-]*)/,
          %r{(?<head>PRIVATE KEY-----(?:\s|\\[nr])*+)(?<value>[A-Za-z0-9+/][A-Za-z0-9+/=\s\\]{16,})}
        ].freeze #: Array[Regexp]

        # Masked already, left out of a hint, or code that computes the value.
        NO_VALUE = /\A(?:\[(?:redacted|hidden|FILTERED)\]|\.\.\.|<%)|\#\{/ #: Regexp

        # The text with what the block gives in place of each secret.
        #: (String) { (String) -> String } -> String
        def self.replace(text, &mask)
          lines = replace_all(text, UNNAMED, &mask).lines
          lines.map { |line| line.match?(Names::SECRET) ? replace_all(line, NAMED, &mask) : line }.join
        end

        #: (String) -> Array[String]
        def self.values_in(text)
          values = [] #: Array[String]
          replace(Utf8.scrubbed(text)) do |value|
            values << value
            value
          end
          values.uniq
        end

        #: (String, Array[Regexp]) { (String) -> String } -> String
        def self.replace_all(text, patterns)
          patterns.reduce(text) do |so_far, pattern|
            so_far.gsub(pattern) do |whole|
              match = Regexp.last_match
              (match && secret?(match)) ? "#{match[:head]}#{yield match[:value].to_s}" : whole
            end
          end
        end

        #: (MatchData) -> bool
        def self.secret?(match)
          value = match[:value].to_s
          return false if Values.switch?(value) || value.match?(NO_VALUE)

          !match.names.include?("name") || Names.secret?(match[:name].to_s)
        end
        private_class_method :replace_all, :secret?
      end
    end
  end
end
