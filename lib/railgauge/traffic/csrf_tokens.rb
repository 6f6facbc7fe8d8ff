# frozen_string_literal: true

module Railgauge
  module Traffic
    # The CSRF tokens of the last page that had any. Pages are searched only once a request needs a token.
    class CsrfTokens
      # Bounds the pages held for a user who only reads.
      MAX_UNREAD = 8 #: Integer
      MAX_UNREAD_BYTES = 2 * 1024 * 1024 #: Integer
      META_NAME = "csrf-token" #: String
      RAILS_META = '<meta name="csrf-token" content="' #: String
      # It spares most pages a Regexp, which would look through all their bytes first.
      DOCTYPE = "<!".b.freeze #: String
      FIELD_NAME = "authenticity_token" #: String
      METAS = Html::TagSearch.new(/meta/i) #: Html::TagSearch
      FORMS_AND_INPUTS = Html::TagSearch.new(/form|input/i) #: Html::TagSearch
      # Anything else could not go into a header.
      PRINTABLE = /\A[!-~]+\z/ #: Regexp
      SCHEME_AND_HOST = %r{\A(https?:)?//[^/]*}i #: Regexp

      # @rbs @unread: Array[Response]
      # @rbs @unread_bytes: Integer
      # @rbs @page_token: String?
      # @rbs @form_tokens: Hash[String, String]

      #: () -> void
      def initialize
        @unread = []
        @unread_bytes = 0
        @page_token = nil
        @form_tokens = {}
      end

      #: (Response) -> void
      def see(response)
        bytes = response.bytes
        return if !bytes.start_with?(DOCTYPE) && within_page?(bytes)

        @unread << response
        @unread_bytes += bytes.bytesize
        catch_up if @unread_bytes > MAX_UNREAD_BYTES
        make_room(response) if @unread.size >= MAX_UNREAD
      end

      # Rails ties a form's token to that form's action, while the one in the meta tag is good for any.
      #: (String) -> String?
      def for(path)
        catch_up
        @page_token || @form_tokens[path.chomp("/")] || @form_tokens.values.first
      end

      private

      # A Turbo Stream changes a part of the page, whose own token stays good.
      #: (String) -> bool
      def within_page?(bytes)
        return false unless bytes.match?(/\A\s*<turbo-stream/)

        catch_up
        !@page_token.nil?
      end

      # Where every page has Rails' own tag, the newest makes the others needless, and can itself stay unread.
      #: (Response) -> void
      def make_room(newest)
        return catch_up unless @page_token && newest.html? && newest.bytes.include?(RAILS_META)

        @unread = [newest]
        @unread_bytes = newest.bytes.bytesize
      end

      #: () -> void
      def catch_up
        @unread.reverse_each { |response| break if response.html? && take_tokens(response.bytes) }
        @unread.clear
        @unread_bytes = 0
      end

      # Whether the page had any.
      #: (String) -> bool
      def take_tokens(page)
        page_token = page_token_in(page)
        form_tokens = page_token ? {} : form_tokens_in(page) #: Hash[String, String]
        return false if page_token.nil? && form_tokens.empty?

        @page_token = page_token
        @form_tokens = form_tokens
        true
      end

      #: (String) -> String?
      def page_token_in(page)
        return unless page.include?(META_NAME)

        meta = METAS.find_in(page) { |tag| tag.source.include?(META_NAME) && tag["name"] == META_NAME }
        printable(meta["content"]) if meta
      end

      # By the path of each form's action.
      #: (String) -> Hash[String, String]
      def form_tokens_in(page)
        tokens = {} #: Hash[String, String]
        return tokens unless page.include?(FIELD_NAME)

        path = ""
        FORMS_AND_INPUTS.each_in(page) do |tag|
          path = action_path(tag) if tag.name == "form"
          token = printable(tag["value"]) if tag.source.include?(FIELD_NAME) && tag["name"] == FIELD_NAME
          tokens[path] ||= token if token
        end
        tokens
      end

      #: (String?) -> String?
      def printable(token)
        token if token&.match?(PRINTABLE)
      end

      #: (Html::Tag) -> String
      def action_path(form)
        action = Target.escape(form["action"].to_s)
        Target.path_of(action).sub(SCHEME_AND_HOST, "").chomp("/")
      end
    end
  end
end
