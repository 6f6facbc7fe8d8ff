# frozen_string_literal: true

module Railgauge
  module Traffic
    # The CSRF tokens of the last page that had any. Pages are searched only once a request needs a token.
    class CsrfTokens
      # @rbs @unread: Array[Response]
      # @rbs @page_token: String?
      # @rbs @form_tokens: Hash[String, String]

      # Bounds the pages held for a user who only reads.
      MAX_UNREAD = 8 #: Integer
      META = /<meta\s[^>]*\bname=["']?csrf-token["'\s][^>]*>/ #: Regexp
      FORM_OR_FIELD = /<form\b[^>]*>|<input\s[^>]*\bname=["']?authenticity_token["'\s][^>]*>/ #: Regexp
      # Anything else could not go into a header.
      TOKEN = /\A[!-~]+\z/ #: Regexp

      #: () -> void
      def initialize
        @unread = []
        @page_token = nil
        @form_tokens = {}
      end

      #: (Response) -> void
      def see(response)
        @unread << response
        catch_up if @unread.size >= MAX_UNREAD
      end

      # Rails ties a form's token to that form's action, while the one in the meta tag is good for any.
      #: (String) -> String?
      def for(path)
        catch_up
        @page_token || @form_tokens[path.chomp("/")] || @form_tokens.values.first
      end

      private

      #: () -> void
      def catch_up
        @unread.reverse_each { |response| break if response.html? && read(response.bytes) }
        @unread.clear
      end

      #: (String) -> bool
      def read(page)
        meta = page[META]
        page_token = meta && Markup.attributes(meta)["content"]&.[](TOKEN)
        form_tokens = page_token ? {} : form_tokens_in(page) #: Hash[String, String]
        return false if page_token.nil? && form_tokens.empty?

        @page_token = page_token
        @form_tokens = form_tokens
        true
      end

      #: (String) -> Hash[String, String]
      def form_tokens_in(page)
        tokens = {} #: Hash[String, String]
        return tokens unless page.include?("authenticity_token")

        action = ""
        page.scan(FORM_OR_FIELD).flatten.each do |tag|
          attributes = Markup.attributes(tag.to_s)
          token = attributes["value"]&.[](TOKEN)
          action = action_path(attributes["action"].to_s) if tag.to_s.start_with?("<form")
          tokens[action] ||= token if token
        end
        tokens
      end

      #: (String) -> String
      def action_path(action) = Target.path_of(Target.escape(action)).sub(%r{\A(https?:)?//[^/]*}i, "").chomp("/")
    end
  end
end
