# frozen_string_literal: true

module Railgauge
  module Outside
    # Tells by its name or its looks what a part of a call is: an id, something that changes from call to call, or what
    # makes it the call that it is.
    module Parts
      ID = "{id}" #: String
      # A UUID, Base64 with digits and without, a digest, and what follows a prefix such as `cus_`.
      LONG_ID = /
        \h{8}-\h{4}-\h{4}-\h{4}-\h{12} |
        (?<![\w-]) (?=[\w-]{0,63}\d) (?=[\w-]{0,63}[A-Z][a-z\d]{0,2}[A-Z]) [\w-]{20,}+ ={0,2} |
        (?<![\w-]) (?=[\w-]{0,63}[a-z]) (?=(?:[a-z_-]*+[A-Z]){7}) [\w-]{20,}+ |
        (?<![A-Za-z\d]) (?=[A-Za-z\d]{0,63}\d[A-Za-z\d]{0,63}\d) (?=[A-Za-z\d]{0,63}[A-Za-z]) [A-Za-z\d]{12,}+ |
        (?<=_) (?=[A-Za-z\d]{0,63}[A-Z]) [A-Za-z\d]{12,}+
      /x #: Regexp
      # The number of `v2` or `oauth2` is part of a word.
      NUMBER = /(?<![A-Za-z\d])\d+/ #: Regexp
      TIME = /
        \d{4}-\d\d-\d\d (?: [T\ ]\d\d:\d\d (?::\d\d(?:\.\d+)?)? (?:Z|\ ?UTC|\ ?[+-]\d\d:?\d\d)? )? |
        \d{8}T\d{6}Z | (?<![\d.]) [12]\d{9} (?:\d{3}){0,3} (?:\.\d+)? (?!\d)
      /x #: Regexp
      ID_NAME = /(?:\A|[\W_])(?i:ids?)\]?(?:\[\])?\z|[a-z]Ids?\z/ #: Regexp
      FLEETING_NAME = /
        nonce|timestamp|hmac|idempoten|(?:request|trace|correlation)[_-]?id|\A(?:ts|sig|sign|_)\z
      /ix #: Regexp
      PAGING_NAME = /
        page|cursor|offset|marker|continuation|next[_-]?token|\A(?:start(?:ing)?_?)?after\z|before\z|exclusivestart
      /ix #: Regexp
      OPERATION_NAME = /\A(?:action|method|op|operation(?:_?name)?|command|cmd|grant_type|sha256hash)\z/i #: Regexp
      # A number after one of these is no record's.
      BEFORE_NO_ID = /\A(?:api|rest|version|page)\z/ #: Regexp
      VERSION = /\A\d(?:\.\d+)?\z/ #: Regexp

      # With ID in place of each id.
      #: (String) -> String
      def self.outline(text) = System::Utf8.scrubbed(text).gsub(LONG_ID, ID).gsub(NUMBER, ID)

      # Whether they differ only in ids. Most that are compared are plain numbers or words.
      #: (String, String) -> bool
      def self.same_outline?(one, other)
        return true if one.b.match?(/\A\d+\z/) && other.b.match?(/\A\d+\z/)

        [one, other].all? { |text| text.b.match?(/[\d_A-Z]/) } && outline(one) == outline(other)
      end

      #: (String) -> bool
      def self.id_name?(name) = name.match?(ID_NAME)

      # Whether a segment of a path may be an id, given the one before it.
      #: (String, after: String?) -> bool
      def self.id_segment?(segment, after:) = after ? !after.match?(BEFORE_NO_ID) : !segment.match?(VERSION)

      #: (String) -> bool
      def self.fleeting_name?(name) = name.match?(FLEETING_NAME)

      #: (String) -> bool
      def self.paging_name?(name) = name.match?(PAGING_NAME)

      # Whether the field says what the service is to do, as in RPC and GraphQL.
      #: (String, tree) -> bool
      def self.operation?(name, value) = name.match?(OPERATION_NAME) || (name == "query" && value.to_s.include?("{"))

      # A token for the next page is none, and masking it would make every page the same call.
      #: (String) -> bool
      def self.secret_name?(name)
        System::Masking::Names.secret?(name) && !(paging_name?(name) && !name.match?(/access|secret|auth/i))
      end
    end
  end
end
