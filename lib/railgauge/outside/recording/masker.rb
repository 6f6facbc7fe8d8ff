# frozen_string_literal: true

require "json"

module Railgauge
  module Outside
    module Recording
      # Takes the secrets out of answers. In a pattern each becomes a wildcard, so that a call with another key still
      # matches. In a reply it becomes a made-up value, which the app can put in a header or a URL as it would the real.
      class Masker
        # These change with every reply, or are sums of a body that masking may change.
        DROPPED_HEADERS = /\A(?:date|age|alt-svc|cf-ray)\z|request-?id|trace|md5|crc32|checksum|digest\z/ #: Regexp
        JWT = /\AeyJ[\w-]+\.[\w-]+\.[\w-]*\z/ #: Regexp
        # An app may read when its token expires. This one does in 2100.
        JWT_START = [{alg: "none"}, {exp: 4_102_444_800}].map do |part|
          [JSON.generate(part)].pack("m0").tr("+/", "-_").delete("=")
        end.join(".").freeze #: String

        # @rbs @spellings: Array[System::Masking::Spelling]
        # @rbs @made_up: Hash[String, String]

        #: (Array[Sent], known: Array[String]) -> void
        def initialize(sent, known:)
          secrets = SecretSearch.new(sent).secrets(known)
          # The longest comes first, since one secret may hold another.
          @spellings = secrets.sort_by { |secret| [-secret.size, secret] }.map do |secret|
            System::Masking::Spelling.new(secret)
          end
          @made_up = {}
        end

        #: (Answer) -> Answer
        def answer(answer) = Answer.new(pattern: pattern(answer.pattern), reply: reply(answer.reply, answer.pattern))

        #: (Pattern) -> Pattern
        def pattern(pattern)
          url = pattern.url
          pattern.with(url: url.is_a?(Url) ? hidden_url(url) : url, content: fields(pattern.content))
        end

        private

        #: (String) -> String
        def hidden(text) = replace(text) { System::Secrets::MASK }

        # A secret may be the first part of a host's name. The scheme and the port are none.
        #: (Url) -> Url
        def hidden_url(url)
          origin = url.origin.sub(url.host) { |host| hidden(host) }
          url.with(origin:, segments: path(url.segments), query: fields(url.query))
        end

        # A secret with a slash in it spans several segments.
        #: (Array[String]) -> Array[String]
        def path(segments)
          apart = segments.map { |segment| hidden(segment) }
          whole = hidden(segments.join("/"))
          return apart if whole == apart.join("/")

          [*whole.split("/").take_while { |segment| !segment.include?(System::Secrets::MASK) }, Likeness::ANY_DEPTH]
        end

        #: (tree) -> tree
        def fields(value)
          case value
          when Hash
            return Likeness::ANY if value.each_key.any? { |name| hidden(name) != name }

            value.transform_values { |inner| fields(inner) }
          when Array then value.map { |item| fields(item) }
          when String then hidden(value)
          else (hidden(value.to_s) == value.to_s) ? value : System::Secrets::MASK
          end
        end

        #: (Reply, Pattern) -> Reply
        def reply(reply, pattern)
          framing = Reply::FRAMING - ((pattern.verb == "HEAD") ? ["content-length"] : [])
          kept = reply.headers.except(*framing).reject { |name, _values| name.match?(DROPPED_HEADERS) }
          reply.with(
            headers: kept.to_h { |name, values| [name, values.map { |value| header(name, value) }] },
            body: Packing.rewrite(reply.body) { |content| body(content) },
            seconds: reply.seconds.round(4).to_f, connecting_seconds: reply.connecting_seconds.round(4).to_f
          )
        end

        #: (String, String) -> String
        def header(name, bytes)
          value = System::Utf8.scrubbed(bytes)
          return value.sub(/(?<==)[^;]+/) { |secret| made_up(secret) } if name == "set-cookie"

          SecretSearch.secret?(name, value) ? made_up(value) : disguised(value)
        end

        #: (String) -> String
        def body(content)
          return blotted(content) unless Content.text?(content)

          text = System::Utf8.labelled(content)
          data = Content.json(text)
          masked = short_secrets(data, "")
          disguised((masked == data) ? text : JSON.generate(masked))
        end

        # A binary format may count its bytes, so the length stays.
        #: (String) -> String
        def blotted(bytes)
          @spellings.reduce(bytes.b) do |so_far, spelling|
            forms = [spelling.secret, spelling.secret.encode("UTF-16LE"), spelling.secret.encode("UTF-16BE")].map(&:b)
            forms.reduce(so_far) { |rest, form| rest.gsub(form) { "x" * form.bytesize } }
          end
        end

        # Those that are too short or too common to be masked wherever they stand.
        #: (tree, String) -> tree
        def short_secrets(value, name)
          case value
          when Hash then value.to_h { |inner_name, inner| [inner_name, short_secrets(inner, inner_name)] }
          when Array then value.map { |item| short_secrets(item, name) }
          when String then short_secret?(name, value) ? made_up(value) : value
          when Integer then short_secret?(name, value.to_s) ? made_up(value.to_s).to_i : value
          else value
          end
        end

        #: (String, String) -> bool
        def short_secret?(name, text)
          name.match?(SecretSearch::SURE_NAME) && SecretSearch.secret?(name, text) &&
            System::Masking::Values.parts_of(text).empty?
        end

        #: (String) -> String
        def disguised(text) = replace(text) { |secret| made_up(secret) }

        #: (String) { (String) -> String } -> String
        def replace(text)
          @spellings.reduce(text) do |so_far, spelling|
            spelling.possible_in?(so_far) ? so_far.gsub(spelling.pattern) { yield spelling.secret } : so_far
          end
        end

        # The same for the same secret. A number stays a number, or JSON would break.
        #: (String) -> String
        def made_up(secret)
          @made_up[secret] ||= begin
            number = (@made_up.size + 1).to_s
            word = "redacted#{number.rjust(4, "0")}"
            if secret.match?(/\A\d+\z/) then "9#{number.rjust(secret.size - 1, "0")}"
            elsif secret.match?(JWT) then "#{JWT_START}.#{word}"
            else word
            end
          end
        end
      end
    end
  end
end
