# frozen_string_literal: true

require "json"

module Railgauge
  module Outside
    # Checks the fields of one answer, as a scenario or a recording gives them. No error quotes a value that could be
    # a secret.
    class AnswerReader
      VERBS = %w[GET HEAD POST PUT PATCH DELETE OPTIONS TRACE PROPFIND PROPPATCH MKCOL COPY MOVE LOCK UNLOCK REPORT
        SEARCH PURGE LINK UNLINK ANY].freeze #: Array[String]
      OPTIONS = %w[status headers json body base64 takes connecting with operation].freeze #: Array[String]
      BODIES = %w[json body base64].freeze #: Array[String]
      STATUSES = (200..599) #: Range[Integer]
      MOST_SECONDS = 60 #: Integer
      HEADER_NAME = /\A[\w!\#$%&'*+.^`|~-]+\z/ #: Regexp
      PLACEHOLDER = /\A(?::[a-z_]\w*|\{\w+\})\z/i #: Regexp

      # @rbs @options: Hash[String, tree]
      # @rbs @recorded: bool

      #: (Hash[String, tree], recorded: bool) -> void
      def initialize(options, recorded:)
        @options = options
        @recorded = recorded
      end

      #: (tree | Symbol, tree | Regexp) -> Answer
      def read(verb, url)
        refuse_unknown_options
        pattern = Pattern.new(
          verb: checked_verb(verb), url: checked_url(url), operation: text("operation"), content: @options["with"],
          recorded: @recorded
        )
        Answer.new(pattern:, reply:)
      end

      private

      #: () -> void
      def refuse_unknown_options
        unknown = (@options.keys - OPTIONS).first
        refuse("an answer has no `#{unknown}`", hint: "it takes #{OPTIONS.join(", ")}") if unknown
        bodies = BODIES & @options.keys
        refuse("an answer has both `#{bodies.fetch(0)}` and `#{bodies.fetch(1)}`", hint: "keep one") if bodies.size > 1
      end

      #: (tree | Symbol) -> String
      def checked_verb(verb)
        name = verb.to_s.strip.upcase
        return name if VERBS.include?(name)

        refuse("an answer needs a method of HTTP", hint: "write get, post, put, patch, delete or head, or any for all")
      end

      #: (tree | Regexp) -> (Url | Regexp)
      def checked_url(given)
        return given if given.is_a?(Regexp)

        url = Url.parse(given.strip) if given.is_a?(String)
        refuse("an answer needs a whole URL", hint: 'write it like "https://rates.example/v1/latest"') unless url
        return url if @recorded

        url.with(segments: url.segments.map { |segment| segment.match?(PLACEHOLDER) ? Likeness::ANY : segment })
      end

      #: () -> Reply
      def reply
        content = body
        if content.bytesize > Reply::MOST_BYTES
          refuse("an answer's body is over #{Reply::MOST_BYTES >> 20} MB", hint: "give the app less to read")
        end

        usual = @options.key?("json") ? {"content-type" => ["application/json"]} : {} #: Hash[String, Array[String]]
        Reply.new(
          status:, headers: usual.merge(headers), body: content,
          seconds: seconds("takes"), connecting_seconds: seconds("connecting")
        )
      end

      #: () -> Integer
      def status
        given = @options.fetch("status", 200)
        known = STATUSES.find { |status| status == given }
        return known if known

        refuse("`status` must be a whole number from #{STATUSES.begin} to #{STATUSES.end}")
      end

      #: (String) -> Float
      def seconds(key)
        given = @options.fetch(key, 0)
        return given.to_f if (given.is_a?(Integer) || given.is_a?(Float)) && given.to_f.between?(0, MOST_SECONDS)

        refuse("`#{key}` must be a number of seconds from 0 to #{MOST_SECONDS}", hint: "write 0.08 for 80 ms")
      end

      #: () -> Hash[String, Array[String]]
      def headers
        given = @options["headers"]
        return {} if given.nil?

        refuse("`headers` must have a value for each name") unless given.is_a?(Hash)
        given.to_h { |name, value| [header_name(name), header_values(name, value)] }
      end

      #: (String) -> String
      def header_name(name) = name.match?(HEADER_NAME) ? name.downcase : refuse("a header has an invalid name")

      #: (String, tree) -> Array[String]
      def header_values(name, given)
        (given.is_a?(Array) ? given : [given]).map do |value|
          next value.to_s if (value.is_a?(String) || value.is_a?(Numeric)) && !value.to_s.b.match?(/[\r\n\0]/)

          refuse("the header #{name} must be one line of text")
        end
      end

      #: () -> String
      def body
        return JSON.generate(@options["json"]) if @options.key?("json")

        encoded = text("base64")
        encoded ? encoded.delete(" \r\n").unpack1("m0").to_s : text("body").to_s
      rescue ArgumentError
        refuse("`base64` is not valid Base64")
      end

      #: (String) -> String?
      def text(key)
        given = @options[key]
        return given if given.nil? || given.is_a?(String)

        refuse("`#{key}` must be a string", hint: ("use `json` for data" if key == "body"))
      end

      #: (String, ?hint: String?) -> bot
      def refuse(message, hint: nil) = raise(InputError.new(message, hint:))
    end
  end
end
