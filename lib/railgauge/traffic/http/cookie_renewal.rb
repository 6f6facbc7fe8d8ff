# frozen_string_literal: true

module Railgauge
  module Traffic
    module Http
      # The shape of the cookie that was last set, which spares parsing it again. Rails sets its session cookie on every
      # response, with a new value and the attributes that it had before.
      class CookieRenewal
        # @rbs @name: String
        # @rbs @prefix: String
        # @rbs @attributes: String
        # @rbs @cookies: Hash[String, String]

        # The attributes start with their semicolon. The cookies are those of the jar under this cookie's path.
        #: (String, String, Hash[String, String]) -> void
        def initialize(name, attributes, cookies)
          @name = name
          @prefix = "#{name}="
          @attributes = attributes
          @cookies = cookies
        end

        # Stores the new value and gives true, if these Set-Cookie lines change nothing else.
        #: (String) -> bool
        def apply(lines)
          return false unless lines.start_with?(@prefix) && lines.end_with?(@attributes)

          pair_length = lines.length - @attributes.length
          return false if lines.index(";") != pair_length || lines.include?("\n")

          @cookies[@name] = lines[0, pair_length].to_s
          true
        end
      end
    end
  end
end
